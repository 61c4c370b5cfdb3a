"""A deal in a form that is quick to play through.

A card is its place in the standard deck, so a higher card of a suit is a higher number, and the
spades come last. A hand has a list for each suit, from low to high.
"""

from collections.abc import Iterable

from msgspec import Struct

from games.engine.layout import STANDARD_DECK
from games.spades import tricks
from games.spades.scoring import NIL
from games.spades.tricks import SEATS
from games.spades.types import View

CARDS = STANDARD_DECK
NUMBERS = {card: number for number, card in enumerate(CARDS)}
SUIT_LENGTH = len(tricks.RANKS)
SPADES = NUMBERS["2S"] // SUIT_LENGTH

Hand = list[list[int]]


def as_hand(cards: Iterable[int]) -> Hand:
    hand: Hand = [[], [], [], []]
    for card in sorted(cards):
        hand[card // SUIT_LENGTH].append(card)
    return hand


class Table(Struct):
    hands: list[Hand]
    mover: int
    taken: list[int]
    nils: list[bool]
    """Whether each seat has bid nil, and can still make it."""
    spades_are_broken: bool
    count: int = 0
    """The cards in the trick. The fields below mean nothing while there are none."""
    led: int = 0
    best: int = 0
    winner: int = 0

    @classmethod
    def seen_by(cls, seat: int, view: View) -> "Table":
        """The table on a seat's turn, with the other hands empty."""
        own = [NUMBERS[card] for card in view.hand or []]
        hands = [as_hand(own if each == seat else []) for each in range(SEATS)]
        taken = tricks.tricks_taken(view.played)
        nils = [bid == NIL and not won for bid, won in zip(view.bids, taken, strict=True)]
        table = cls(hands, seat, taken, nils, tricks.spades_are_broken(view.played))
        if trick := tricks.open_trick(view.played):
            table.count, table.led = len(trick.cards), NUMBERS[trick.cards[0]] // SUIT_LENGTH
            table.best, table.winner = NUMBERS[trick.best], trick.winner
        return table

    def with_hands(self, hands: list[Hand]) -> "Table":
        """A copy to play on, which shares nothing with this table or those hands."""
        copied = [[cards[:] for cards in hand] for hand in hands]
        trick = (self.count, self.led, self.best, self.winner)
        return Table(
            copied, self.mover, self.taken[:], self.nils[:], self.spades_are_broken, *trick
        )

    def play(self, card: int) -> None:
        seat, suit = self.mover, card // SUIT_LENGTH
        self.hands[seat][suit].remove(card)
        if suit == SPADES:
            self.spades_are_broken = True
        if not self.count:
            self.led, self.best, self.winner = suit, card, seat
        elif card > self.best and suit in (self.led, SPADES):
            self.best, self.winner = card, seat
        if self.count < SEATS - 1:
            self.count, self.mover = self.count + 1, (seat + 1) % SEATS
        else:
            self.count, self.mover = 0, self.winner
            self.taken[self.winner] += 1
            self.nils[self.winner] = False
