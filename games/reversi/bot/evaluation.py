"""How good a position looks, without playing on.

Until the end, the number of discs means little. What counts is having moves while the opponent has
few, and holding corners and the edges that they protect.
"""

import math
from functools import cache

from games.reversi.bitboards import ALL, INNER_COLUMNS, SIDE, SQUARES, each, playable

WIN = 10_000
"""More than any unfinished position is worth."""

MOBILITY = [round(55 * math.sqrt(moves)) for moves in range(SIDE * SIDE)]
"""By the number of moves. One more matters most to a player who has few."""
FRONTIER = 5
"""For each empty square beside an opposing disc, which may become a move later."""
CORNER = 70
CORNER_TO_TAKE = 60
CORNER_TO_LOSE = 25
STABLE = 14
"""For each disc on an edge that can never be turned."""
EDGE = 3
"""For any other disc on an edge."""
BESIDE_EMPTY_CORNER = -18
ALONE_BESIDE_EMPTY_CORNER = -32
DIAGONAL_TO_EMPTY_CORNER = -65


def _squares(names: str) -> int:
    return sum(SQUARES[name] for name in names.split())


CORNERS = _squares("a1 h1 a8 h8")
_DIAGONAL_TO = {
    SQUARES[corner]: SQUARES[diagonal]
    for corner, diagonal in (("a1", "b2"), ("h1", "g2"), ("a8", "b7"), ("h8", "g7"))
}
_CORNERS_AND_DIAGONALS = CORNERS | sum(_DIAGONAL_TO.values())
_EDGES = [
    sum(square for name, square in SQUARES.items() if line in name) for line in ("1", "8", "a", "h")
]


def estimate(own: int, other: int) -> int:
    """The worth of a position to the player of `own`, whose turn it is."""
    moves, replies = playable(own, other), playable(other, own)
    if not moves and not replies:
        return final_worth(own, other)
    empty = ALL ^ own ^ other
    worth = MOBILITY[moves.bit_count()] - MOBILITY[replies.bit_count()]
    worth += FRONTIER * ((_around(other) & empty).bit_count() - (_around(own) & empty).bit_count())
    worth += _corners_worth(own & _CORNERS_AND_DIAGONALS, other & _CORNERS_AND_DIAGONALS)
    for edge in _EDGES:
        worth += _edge_worth(edge, own & edge, other & edge)
    if moves & CORNERS:
        worth += CORNER_TO_TAKE
    if replies & CORNERS:
        worth -= CORNER_TO_LOSE
    return worth


def final_worth(own: int, other: int) -> int:
    """The worth of a finished game. A larger win is worth more."""
    lead = own.bit_count() - other.bit_count()
    return lead + WIN * ((lead > 0) - (lead < 0))


def _around(discs: int) -> int:
    """The squares next to these discs. Those on columns a and h count only along their column."""
    inner = discs & INNER_COLUMNS
    wide = discs | inner << 1 | inner >> 1
    return wide | wide << SIDE | wide >> SIDE


@cache
def _corners_worth(own: int, other: int) -> int:
    worth = CORNER * ((own & CORNERS).bit_count() - (other & CORNERS).bit_count())
    for corner, diagonal in _DIAGONAL_TO.items():
        if not corner & (own | other):
            worth += DIAGONAL_TO_EMPTY_CORNER * (bool(own & diagonal) - bool(other & diagonal))
    return worth


@cache
def _edge_worth(edge: int, own: int, other: int) -> int:
    """An edge can be filled in only 6,561 ways, so each is worked out once."""
    cells = [bool(own & square) - bool(other & square) for square in each(edge)]
    if all(cells):
        return STABLE * sum(cells)
    worth = EDGE * sum(cells)
    for corner, *rest in (cells, cells[::-1]):
        if corner:
            run = 1 + next(far for far, cell in enumerate(rest) if cell != corner)
            worth += (STABLE - EDGE) * run * corner
        else:
            supported = rest[1] == rest[0]
            worth += rest[0] * (BESIDE_EMPTY_CORNER if supported else ALONE_BESIDE_EMPTY_CORNER)
    return worth
