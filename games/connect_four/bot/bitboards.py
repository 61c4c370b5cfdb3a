"""Sets of cells as integers: seven bits a column, from the bottom up.

The seventh bit stays clear, so that no line runs from one column's top into the next one's bottom.
"""

from collections.abc import Iterator

from games.connect_four.grid import COLUMNS, DISCS, FREE, ROWS

HEIGHT = ROWS + 1
CELLS = COLUMNS * ROWS
BITS = COLUMNS * HEIGHT
COLUMN = {c + 1: ((1 << ROWS) - 1) << c * HEIGHT for c in range(COLUMNS)}
CENTRE_FIRST = tuple(COLUMN[column] for column in (4, 3, 5, 2, 6, 1, 7))
GRID = sum(COLUMN.values())
BOTTOM = sum(1 << c * HEIGHT for c in range(COLUMNS))
ODD_ROWS = BOTTOM * 0b010101
"""The first, third and fifth from the bottom."""
EVEN_ROWS = GRID ^ ODD_ROWS


def bit(cell: int) -> int:
    """A cell of the grid's string, as a set of one."""
    column, row = divmod(cell, ROWS)
    return 1 << column * HEIGHT + ROWS - 1 - row


def discs_of(cells: str, seat: int) -> tuple[int, int]:
    """A seat's discs, and the opponent's."""
    boards = [0, 0]
    for cell, disc in enumerate(cells):
        if disc != FREE:
            boards[DISCS.index(disc)] |= bit(cell)
    return boards[seat], boards[1 - seat]


def each(cells: int) -> Iterator[int]:
    while cells:
        yield cells & -cells
        cells &= cells - 1


def column_of(disc: int) -> int:
    return (disc.bit_length() - 1) // HEIGHT + 1


def mirrored(cells: int) -> int:
    return sum(
        (cells >> c * HEIGHT & COLUMN[1]) << (COLUMNS - 1 - c) * HEIGHT for c in range(COLUMNS)
    )


def playable(taken: int) -> int:
    return (taken + BOTTOM) & GRID


def threats(discs: int) -> int:
    """The cells, free or not, that would complete a four."""
    # Searches spend most of their time here, so the directions are written out: up, then across
    # (a shift of 7) and the two diagonals (6 and 8).
    across = discs & discs << 7
    falling = discs & discs << 6
    rising = discs & discs << 8
    return GRID & (
        (discs & discs << 1 & discs << 2) << 1
        | across << 7 & (discs << 21 | discs >> 7)
        | across >> 14 & (discs >> 21 | discs << 7)
        | falling << 6 & (discs << 18 | discs >> 6)
        | falling >> 12 & (discs >> 18 | discs << 6)
        | rising << 8 & (discs << 24 | discs >> 8)
        | rising >> 16 & (discs >> 24 | discs << 8)
    )


def safe_drops(taken: int, dangers: int) -> int:
    """The drops that do not lose at once, given the free cells that the opponent threatens."""
    drops = (taken + BOTTOM) & GRID
    if forced := drops & dangers:
        if forced & forced - 1:
            return 0
        drops = forced
    return drops & ~(dangers >> 1)
