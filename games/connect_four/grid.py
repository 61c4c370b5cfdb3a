"""The grid, as a string of 42 cells: column by column, each from top to bottom."""

COLUMNS = 7
ROWS = 6
FREE = "."
DISCS = "01"
"""By seat."""
EMPTY = FREE * COLUMNS * ROWS

Line = tuple[int, ...]

LINES: tuple[Line, ...] = tuple(
    tuple((column + step * right) * ROWS + row + step * down for step in range(4))
    for right, down in ((0, 1), (1, 0), (1, 1), (1, -1))
    for column in range(COLUMNS - 3 * right)
    for row in range(ROWS)
    if 0 <= row + 3 * down < ROWS
)

# A line's cells are evenly spaced in the string, so one slice reads them.
_SLICES_THROUGH = tuple(
    tuple(slice(line[0], line[3] + 1, line[1] - line[0]) for line in LINES if cell in line)
    for cell in range(len(EMPTY))
)


def drop(cells: str, column: int, seat: int) -> tuple[str, int]:
    """The grid with one more disc in a free column (1 to 7), and the cell where it landed."""
    cell = cells.rindex(FREE, (column - 1) * ROWS, column * ROWS)
    return f"{cells[:cell]}{DISCS[seat]}{cells[cell + 1 :]}", cell


def winning_cells(cells: str, cell: int) -> Line:
    """The cells of every line that the disc in `cell` completes: none, four or more."""
    four = cells[cell] * 4
    lines = [line for line in _SLICES_THROUGH[cell] if cells[line] == four]
    if not lines:
        return ()
    return tuple(sorted({each for line in lines for each in range(len(cells))[line]}))
