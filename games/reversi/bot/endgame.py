"""A search of every line to the end of the game, where only the lead in discs counts."""

from games.engine import Budget
from games.reversi.bitboards import ALL, each, playable, turned_by

MAX_LEAD = 64
FEW_SQUARES = 4
"""With so few empty squares, trying each is quicker than finding the moves and sorting them."""


def best_ending(budget: Budget, own: int, other: int, squares: list[int], exact: bool) -> int:
    """The first of the squares that ends best against perfect play. Raises `Spent`.

    Unless it is `exact`, all wins are equal and so are all losses, which is much quicker.
    """
    ceiling = MAX_LEAD if exact else 1
    best, floor = squares[0], -ceiling
    for square in squares:
        turned = turned_by(square, own, other)
        lead = -_lead(budget, other ^ turned, own | turned | square, -ceiling, -floor)
        if lead > floor:
            best, floor = square, lead
            if floor >= ceiling:
                break
    return best


def _lead(budget: Budget, own: int, other: int, floor: int, ceiling: int) -> int:
    """The mover's final lead, if that is between `floor` and `ceiling`: alpha-beta negamax."""
    empty = ALL ^ own ^ other
    if empty.bit_count() <= FEW_SQUARES:
        budget.spend(empty.bit_count())
        return _last_lead(own, other, list(each(empty)), floor, ceiling)
    positions = []
    for square in each(playable(own, other)):
        turned = turned_by(square, own, other)
        positions.append((other ^ turned, own | turned | square))
    budget.spend(len(positions))
    if not positions:
        if playable(other, own):
            return -_lead(budget, other, own, -ceiling, -floor)
        return own.bit_count() - other.bit_count()
    # A move that leaves few replies is often the best, and is also the quickest to search.
    positions.sort(key=lambda position: playable(*position).bit_count())
    for position in positions:
        floor = max(floor, -_lead(budget, *position, -ceiling, -floor))
        if floor >= ceiling:
            break
    return floor


def _last_lead(
    own: int, other: int, empty: list[int], floor: int, ceiling: int, passed: bool = False
) -> int:
    """The same as `_lead`, for the last few squares. `passed` says that the opponent is stuck."""
    stuck = True
    for index, square in enumerate(empty):
        if turned := turned_by(square, own, other):
            stuck = False
            rest = empty[:index] + empty[index + 1 :]
            lead = -_last_lead(other ^ turned, own | turned | square, rest, -ceiling, -floor)
            if lead >= ceiling:
                return lead
            floor = max(floor, lead)
    if not stuck:
        return floor
    if passed or not empty:
        return own.bit_count() - other.bit_count()
    return -_last_lead(other, own, empty, -ceiling, -floor, passed=True)
