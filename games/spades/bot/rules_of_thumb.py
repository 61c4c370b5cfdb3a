"""The play of `medium`, which looks only at its own hand, the nils and the trick on the table.

It wins a trick cheaply, leaves its partner's winners alone and covers a nil. It remembers no cards,
and gives no thought to bags.
"""

from bisect import bisect

from games.spades.bot.table import SPADES, SUIT_LENGTH, Hand, Table
from games.spades.tricks import SEATS, partner_of, rank

QUEEN, ACE = rank("QS"), rank("AS")


def choose(table: Table) -> int:
    """The mover's card."""
    seat = table.mover
    if table.nils[seat]:
        return duck(table)
    hand, partner = table.hands[seat], partner_of(seat)
    if not table.count:
        return _lead(_suits_to_lead(table), is_covering=table.nils[partner])
    following = hand[table.led]
    cards = following or hand[SPADES]
    if not cards or cards[-1] < table.best or not _should_beat(table, partner):
        return following[0] if following else _discard(hand)
    cheapest = cards[bisect(cards, table.best)]
    if not following or table.count == SEATS - 1:
        return cheapest
    # The second player may leave the trick to their partner. The third must play high.
    can_leave_it = table.count == 1 and not table.nils[partner]
    return cheapest if can_leave_it and cards[-1] % SUIT_LENGTH < ACE else cards[-1]


def duck(table: Table) -> int:
    """The mover's highest card that loses the trick, or else the one most likely to."""
    hand = table.hands[table.mover]
    if not table.count:
        return min((cards[0] for cards in _suits_to_lead(table)), key=_rank)
    following = hand[table.led]
    cards = following or hand[SPADES]
    if losers := bisect(cards, table.best):
        return cards[losers - 1]
    if not following and any(hand[:SPADES]):
        return max((side[-1] for side in hand[:SPADES] if side), key=_rank)
    return cards[-1] if table.count == SEATS - 1 else cards[0]


def _rank(card: int) -> int:
    return card % SUIT_LENGTH


def _suits_to_lead(table: Table) -> list[list[int]]:
    hand = table.hands[table.mover]
    allowed = hand if table.spades_are_broken else hand[:SPADES]
    return [cards for cards in allowed if cards] or [hand[SPADES]]


def _lead(suits: list[list[int]], is_covering: bool) -> int:
    highest = max([cards[-1] for cards in suits], key=_rank)
    if is_covering or _rank(highest) == ACE:
        return highest
    # Emptying a short suit makes room for trumping.
    side_suits = [cards for cards in suits if cards[0] // SUIT_LENGTH != SPADES]
    return min(side_suits or suits, key=len)[0]


def _discard(hand: Hand) -> int:
    lowest = [cards[0] for cards in hand[:SPADES] if cards]
    return min(lowest, key=_rank) if lowest else hand[SPADES][0]


def _should_beat(table: Table, partner: int) -> bool:
    if table.nils[table.winner]:
        return table.winner == partner
    if table.winner != partner:
        return True
    # The last opponent would probably beat a low card of the partner's.
    return table.count < SEATS - 1 and _rank(table.best) < QUEEN
