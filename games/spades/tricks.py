"""Which cards may be played, and which takes a trick. A card is its rank and suit, as in "QS"."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

SEATS = 4
TRICKS = 13
RANKS = "23456789TJQKA"
SPADES = "S"
# In the order of a hand, where the colours alternate.
SUITS = "DCHS"


def rank(card: str) -> int:
    """From 0 for a two to 12 for an ace."""
    return RANKS.index(card[0])


def suit(card: str) -> str:
    return card[1]


def in_suit(cards: Iterable[str], wanted: str) -> list[str]:
    return [card for card in cards if card[1] == wanted]


def in_order(cards: Iterable[str]) -> list[str]:
    return sorted(cards, key=lambda card: (SUITS.index(suit(card)), rank(card)))


def partner_of(seat: int) -> int:
    return (seat + 2) % SEATS


def beats(card: str, best: str) -> bool:
    """Whether a card beats the best one in a trick so far."""
    return rank(card) > rank(best) if suit(card) == suit(best) else suit(card) == SPADES


class Trick(Struct):
    leader: int
    cards: list[str]
    """In the order in which they were played."""

    @property
    def is_full(self) -> bool:
        return len(self.cards) == SEATS

    @property
    def best(self) -> str:
        best = self.cards[0]
        for card in self.cards[1:]:
            if beats(card, best):
                best = card
        return best

    @property
    def winner(self) -> int:
        """The seat with the best card so far."""
        return (self.leader + self.cards.index(self.best)) % SEATS

    def by_seat(self) -> list[str | None]:
        cards = dict(enumerate(self.cards))
        return [cards.get((seat - self.leader) % SEATS) for seat in range(SEATS)]


def open_trick(played: Sequence[Trick]) -> Trick | None:
    """The trick that the next card goes to, or None if that card leads."""
    return played[-1] if played and not played[-1].is_full else None


def spades_are_broken(played: Sequence[Trick]) -> bool:
    return any(in_suit(trick.cards, SPADES) for trick in played)


def playable(hand: list[str], played: Sequence[Trick]) -> list[str]:
    if trick := open_trick(played):
        return in_suit(hand, suit(trick.cards[0])) or hand
    if spades_are_broken(played):
        return hand
    return [card for card in hand if suit(card) != SPADES] or hand


def tricks_taken(played: Sequence[Trick]) -> list[int]:
    winners = [trick.winner for trick in played if trick.is_full]
    return [winners.count(seat) for seat in range(SEATS)]
