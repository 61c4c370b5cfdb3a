"""How the bots bid."""

from math import prod

from games.spades.scoring import BAG_LIMIT, NIL, NIL_POINTS, TRICK_POINTS
from games.spades.tricks import SPADES, SUITS, in_suit, partner_of, rank, suit
from games.spades.types import View

SIDE_SUITS = SUITS.replace(SPADES, "")
ACE = rank("AS")
AVERAGE_BID = 3

# The tricks that a card takes on average, if it has enough lower ones to wait behind.
SIDE_HONOURS = {"A": 0.95, "K": 0.65, "Q": 0.3, "J": 0.1}
SPADE_HONOURS = {"A": 1.0, "K": 0.85, "Q": 0.55, "J": 0.3, "T": 0.15}
# The tricks that come from length in spades, by their number.
LONG_SPADES = (0.0, 0.1, 0.2, 0.45, 1.1, 1.95, 2.85)
# The tricks that come from trumping a short suit, by its length.
RUFFS = (0.8, 0.5, 0.2)
# The share of the other players' bids above the average that comes out of this hand's tricks.
CROWDING = 0.15
# The tricks taken off a bid by a team with no bags, and added by one with nearly ten.
CAUTION = 0.2
# What is left of an honour's worth if it has too few cards to wait behind.
UNGUARDED = 0.35

# What each trick that the partner bids above the average adds to the chance of a nil.
COVER_PER_TRICK = 0.04
# The chance that a nil outlasts the other players' spades, by the number of its own.
SPADES_ESCAPE = (1, 1, 0.95, 0.8, 0.2)
# The chance that one higher spade does not rescue a spade.
NOT_COVERED = 0.62
# For a side suit's lowest cards in turn: the highest rank that is safe, and the risk with an ace.
SIDE_RISKS = (("3", 0.8), ("5", 0.6), ("6", 0.35), ("T", 0.08))
# A short suit lets a nil throw its dangerous cards away.
SHORT_SUIT_BONUS = 1.1


def count_winners(hand: list[str]) -> int:
    """A beginner's count: aces, kings, and each spade after the third."""
    return sum(card[0] in "AK" for card in hand) + max(0, len(in_suit(hand, SPADES)) - 3)


def plain_bid(seat: int, view: View) -> int:
    """The bid of `medium`, which is nil only with a hand that plainly takes nothing."""
    hand = view.hand or []
    winners = count_winners(hand)
    is_low = all(rank(card) < rank("TS" if suit(card) == SPADES else "QS") for card in hand)
    if not winners and is_low and view.bids[partner_of(seat)] != NIL:
        return NIL
    return max(1, winners + ("QS" in hand))


def careful_bid(seat: int, view: View) -> int:
    """The bid of `hard`, which also looks at the other bids and at its team's bags."""
    hand = view.hand or []
    earlier = [bid for bid in view.bids if bid is not None]
    expected = expected_tricks(hand) - CROWDING * sum(bid - AVERAGE_BID for bid in earlier)
    if _should_bid_nil(hand, view.bids[partner_of(seat)], expected):
        return NIL
    return max(1, round(expected - CAUTION * (1 - 2 * view.bags[seat % 2] / BAG_LIMIT)))


def expected_tricks(hand: list[str]) -> float:
    spades = in_suit(hand, SPADES)
    longest = len(LONG_SPADES) - 1
    tricks = _honours(spades, SPADE_HONOURS) + LONG_SPADES[min(len(spades), longest)]
    tricks += max(0, len(spades) - longest)
    ruffs = 0.0
    for cards in (in_suit(hand, each) for each in SIDE_SUITS):
        # The longer a suit is, the sooner an opponent runs out of it and trumps.
        tricks += _honours(cards, SIDE_HONOURS) * min(1, 1.45 - 0.15 * len(cards))
        ruffs += RUFFS[len(cards)] if len(cards) < len(RUFFS) else 0
    return tricks + ruffs * min(len(spades), 3) / 3


def _honours(cards: list[str], values: dict[str, float]) -> float:
    """A king needs one more card of its suit to outlast the ace, a queen two, and so on."""
    return sum(
        values.get(card[0], 0) * (1 if len(cards) > ACE - rank(card) else UNGUARDED)
        for card in cards
    )


def _should_bid_nil(hand: list[str], partner_bid: int | None, expected: float) -> bool:
    if partner_bid == NIL:
        return False
    chance = nil_chance(hand)
    if chance and partner_bid:
        chance += COVER_PER_TRICK * (partner_bid - AVERAGE_BID)
    # A nil gives up the points for the tricks that the hand could have bid.
    return NIL_POINTS * (2 * chance - 1) > TRICK_POINTS * expected


def nil_chance(hand: list[str]) -> float:
    """Roughly the chance of taking no trick, with a partner who covers."""
    side_suits = (_side_suit_escapes(in_suit(hand, each)) for each in SIDE_SUITS)
    return _spades_escape(in_suit(hand, SPADES)) * prod(side_suits)


def _spades_escape(spades: list[str]) -> float:
    """A spade is safe only under a higher one from another hand."""
    if len(spades) >= len(SPADES_ESCAPE):
        return 0
    higher = [ACE - rank(card) - own_higher for own_higher, card in enumerate(reversed(spades))]
    return SPADES_ESCAPE[len(spades)] * prod(1 - NOT_COVERED**count for count in higher)


def _side_suit_escapes(cards: list[str]) -> float:
    """The lowest cards go to the first rounds of the suit, and the rest can be thrown away."""
    chance = SHORT_SUIT_BONUS if len(cards) < 2 else 1
    for card, (safe, risk) in zip(cards, SIDE_RISKS, strict=False):
        height = max(0, rank(card) - rank(safe)) / (ACE - rank(safe))
        chance *= 1 - risk * height**2
    return chance
