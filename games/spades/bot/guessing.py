"""Imagines the other hands, from the cards played and the bids."""

from games.engine import Rng
from games.spades.bot.table import CARDS, NUMBERS, Hand, as_hand
from games.spades.scoring import NIL
from games.spades.tricks import SEATS, SPADES, SUITS, TRICKS, rank, suit
from games.spades.types import View


class Guesser:
    """Made for one decision. A player who has failed to follow a suit is given none of it."""

    def __init__(self, seat: int, view: View) -> None:
        self._known: list[list[int]] = [[] for _ in range(SEATS)]
        self._known[seat] = [NUMBERS[card] for card in view.hand or []]
        self._room = [0 if each == seat else TRICKS for each in range(SEATS)]
        holders = {each: set(range(SEATS)) - {seat} for each in SUITS}
        seen = set(view.hand or [])
        for trick in view.played:
            led = suit(trick.cards[0])
            for player, card in enumerate(trick.by_seat()):
                if card and player != seat:
                    self._room[player] -= 1
                    if suit(card) != led:
                        holders[led].discard(player)
            seen.update(trick.cards)
        self.unseen = [card for card in CARDS if card not in seen]
        # The cards with the fewest places to go are dealt first, while there is room for them.
        in_turn = sorted(self.unseen, key=lambda card: (len(holders[suit(card)]), -rank(card)))
        self._odds = {
            NUMBERS[card]: {each: _odds(card, view.bids[each] or 0) for each in holders[suit(card)]}
            for card in in_turn
        }

    def hands(self, rng: Rng) -> list[Hand] | None:
        """All four hands, or None if this try leaves a card with no hand that may hold it."""
        dealt, room = [cards[:] for cards in self._known], self._room[:]
        for card, odds_by_seat in self._odds.items():
            # Each seat in turn takes the card from those before it, by its share of their weight.
            total, holder = 0.0, None
            for seat, odds in odds_by_seat.items():
                weight = odds * room[seat]
                total += weight
                if rng.random() * total < weight:
                    holder = seat
            if holder is None:
                return None
            dealt[holder].append(card)
            room[holder] -= 1
        return [as_hand(cards) for cards in dealt]


def _odds(card: str, bid: int) -> float:
    """How likely a player with this bid is to hold the card, where 1 is as likely as any other."""
    is_winner = rank(card) >= rank("JS" if suit(card) == SPADES else "KS")
    if is_winner:
        return 0.1 if bid == NIL else bid / 3
    return (bid + 3) / 6 if suit(card) == SPADES else 1
