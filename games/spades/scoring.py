"""What a deal is worth to a team."""

from collections.abc import Sequence

from msgspec import Struct

NIL = 0
TRICK_POINTS = 10
NIL_POINTS = 100
BAG_LIMIT = 10
BAG_PENALTY = 100
LOSING_SCORE = -200
MAX_DEALS = 30


class Scoring(Struct, frozen=True):
    """One team's deal. `points` is the sum of the four fields before it."""

    bid: int
    taken: int
    for_bid: int
    for_bags: int
    for_nil: int
    penalty: int
    points: int


def score_deal(bids: Sequence[int], taken: Sequence[int], bags: int) -> Scoring:
    """`bids` and `taken` have a number for each partner. `bags` are those from earlier deals."""
    bid, tricks = sum(bids), sum(taken)
    for_bid = TRICK_POINTS * (bid if tricks >= bid else -bid)
    for_bags = max(0, tricks - bid)
    nils = [won for own, won in zip(bids, taken, strict=True) if own == NIL]
    for_nil = sum(-NIL_POINTS if won else NIL_POINTS for won in nils)
    penalty = -BAG_PENALTY * ((bags + for_bags) // BAG_LIMIT)
    points = for_bid + for_bags + for_nil + penalty
    return Scoring(bid, tricks, for_bid, for_bags, for_nil, penalty, points)


def is_decided(scores: Sequence[int], deals: int, target: int) -> bool:
    """Whether the game ends with these scores, after so many deals."""
    is_reached = max(scores) >= target or min(scores) <= LOSING_SCORE
    return deals >= MAX_DEALS or (is_reached and scores[0] != scores[1])
