"""Positions, and the ways to move in them. The rules and the bots share this.

A set of squares is an integer with one bit for each. One bit is left unused after every second
row, so that every diagonal step is a shift by 4 or 5, and a step over the side hits no square:

        squares                 bits
     .  1  .  2  .  3  .  4     .  0  .  1  .  2  .  3
     5  .  6  .  7  .  8  .     4  .  5  .  6  .  7  .   (8)
     .  9  . 10  . 11  . 12     .  9  . 10  . 11  . 12
    13  . 14  . 15  . 16  .    13  . 14  . 15  . 16  .   (17)

Seat 0 starts at the top of this drawing, and its men move down it.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct

BIT = {square: 1 << (square - 1 + (square - 1) // 8) for square in range(1, 33)}
SQUARE = {bit: square for square, bit in BIT.items()}
ALL = sum(BIT.values())
ROWS = tuple(sum(BIT[4 * row + place] for place in (1, 2, 3, 4)) for row in range(8))
FAR_ROW = (ROWS[7], ROWS[0])
"""Where each seat's men are crowned."""
FORWARD = ((4, 5), (-4, -5))
EVERY_WAY = (4, 5, -4, -5)


class Position(Struct, frozen=True, array_like=True, gc=False):
    """The pieces of the seat that is to move, those of the other, and which of them are kings."""

    seat: int
    own: int
    other: int
    kings: int


class Route(Struct, frozen=True, gc=False):
    """A whole move: the numbers of the squares that the piece visits, and what it changes."""

    path: tuple[int, ...]
    start: int
    end: int
    captured: int = 0


def squares(numbers: Iterable[int]) -> int:
    return sum(BIT[number] for number in numbers)


def each(bits: int) -> Iterator[int]:
    """The squares of a set, one bit at a time."""
    while bits:
        lowest = bits & -bits
        yield lowest
        bits ^= lowest


START = Position(0, squares(range(1, 13)), squares(range(21, 33)), 0)


def routes(position: Position) -> tuple[Route, ...]:
    """Every legal move. If a capture is possible, they are all captures."""
    return captures(position) or steps(position)


def steps(position: Position) -> tuple[Route, ...]:
    own = position.own
    down, up = (own & position.kings, own) if position.seat else (own, own & position.kings)
    empty = ALL ^ own ^ position.other
    return (
        _steps_from(down & empty >> 4, 4)
        + _steps_from(down & empty >> 5, 5)
        + _steps_from(up & empty << 4, -4)
        + _steps_from(up & empty << 5, -5)
    )


def captures(position: Position) -> tuple[Route, ...]:
    own, other = position.own, position.other
    down, up = (own & position.kings, own) if position.seat else (own, own & position.kings)
    empty = ALL ^ own ^ other
    jumpers = down & (other >> 4 & empty >> 8 | other >> 5 & empty >> 10)
    jumpers |= up & (other << 4 & empty << 8 | other << 5 & empty << 10)
    if not jumpers:
        return ()
    found: list[Route] = []
    for start in each(jumpers):
        ways = EVERY_WAY if start & position.kings else FORWARD[position.seat]
        # The piece has left its square, so a king that jumps in a circle may land there again.
        found += _jumps(Route((SQUARE[start],), start, start), ways, other, empty | start)
    return tuple(found)


def after(position: Position, route: Route) -> Position:
    kings = position.kings & ~route.captured
    if kings & route.start:
        kings = kings ^ route.start | route.end
    else:
        kings |= route.end & FAR_ROW[position.seat]
    moved = position.own ^ route.start | route.end
    return Position(1 - position.seat, position.other ^ route.captured, moved, kings)


def is_quiet(position: Position, route: Route) -> bool:
    """Whether a king moves and captures nothing. Only such moves can lead to a draw."""
    return not route.captured and bool(route.start & position.kings)


def as_text(position: Position) -> str:
    """The 32 squares in order: `d` and `l` are dark and light men, and capitals are kings."""
    own, other = ("l", "d") if position.seat else ("d", "l")

    def letter(bit: int) -> str:
        man = own if bit & position.own else other if bit & position.other else "."
        return man.upper() if bit & position.kings else man

    return "".join(map(letter, BIT.values()))


def from_text(text: str, seat: int) -> Position:
    def holding(letters: str) -> int:
        return squares(number for number, letter in enumerate(text, 1) if letter in letters)

    pieces = holding("dD"), holding("lL")
    return Position(seat, pieces[seat], pieces[1 - seat], holding("DL"))


def _shifted(bits: int, way: int) -> int:
    return bits << way if way > 0 else bits >> -way


@lru_cache(maxsize=4096)
def _steps_from(starts: int, way: int) -> tuple[Route, ...]:
    pairs = [(start, _shifted(start, way)) for start in each(starts)]
    return tuple(Route((SQUARE[start], SQUARE[end]), start, end) for start, end in pairs)


def _jumps(so_far: Route, ways: tuple[int, ...], prey: int, empty: int) -> list[Route]:
    """Every way to finish a capture. A man has no way on from the far row, so it stops there."""
    found: list[Route] = []
    for way in ways:
        over = _shifted(so_far.end, way) & prey
        if over and (end := _shifted(over, way) & empty):
            longer = Route((*so_far.path, SQUARE[end]), so_far.start, end, so_far.captured | over)
            found += _jumps(longer, ways, prey ^ over, empty)
    return found or [so_far]
