"""The board's geometry, shared by the rules and the bots.

A board is a text of 64 cells along the rows, from a1 at the top left. A set of squares is a number
in which bit 0 stands for a1, bit 7 for h1 and bit 63 for h8. Shifting such a "bitboard" moves all
of its squares at once: by 1 along the rows, by 8 along the columns, and by 7 or 9 diagonally.
"""

from collections.abc import Iterator

SIDE = 8
EMPTY = "."
COLOURS = "bw"
"""A disc's cell, by seat."""

NAMES = {1 << n: "abcdefgh"[n % SIDE] + str(n // SIDE + 1) for n in range(SIDE * SIDE)}
SQUARES = {name: square for square, name in NAMES.items()}
ALL = sum(NAMES)
INNER_COLUMNS = sum(square for square, name in NAMES.items() if name[0] not in "ah")

_AS_BITS = (str.maketrans("bw.", "100"), str.maketrans("bw.", "010"))


def discs_of(board: str, seat: int) -> tuple[int, int]:
    """The squares of this seat's discs, and of its opponent's."""
    digits = board[::-1]
    return int(digits.translate(_AS_BITS[seat]), 2), int(digits.translate(_AS_BITS[1 - seat]), 2)


def with_discs(board: str, squares: int, seat: int) -> str:
    """The board with this seat's discs on these squares."""
    for square in each(squares):
        after = square.bit_length()
        board = board[: after - 1] + COLOURS[seat] + board[after:]
    return board


def each(squares: int) -> Iterator[int]:
    """The squares of a set, from a1 along the rows."""
    while squares:
        lowest = squares & -squares
        yield lowest
        squares ^= lowest


def playable(own: int, other: int) -> int:
    """The empty squares from which a line of `other` discs leads to one of `own`."""
    # Only a column's line may pass through column a or h. Any other would wrap around the board.
    inner = other & INNER_COLUMNS
    reached = 0
    for step, turnable in ((1, inner), (7, inner), (8, other), (9, inner)):
        ends = own << step
        while ends := ends & turnable:
            ends <<= step
            reached |= ends
        ends = own >> step
        while ends := ends & turnable:
            ends >>= step
            reached |= ends
    return reached & (ALL ^ own ^ other)


def turned_by(square: int, own: int, other: int) -> int:
    """The `other` discs that a new disc on this square would turn."""
    turned = 0
    for neighbour, beyond in _RAYS[square]:
        if neighbour & other:
            line = neighbour
            for further in beyond:
                if not further & other:
                    if further & own:
                        turned |= line
                    break
                line |= further
    return turned


def _rays_from(square: int) -> Iterator[tuple[int, list[int]]]:
    """For each direction with room to turn a disc, the next square and those beyond it."""
    row, column = divmod(square.bit_length() - 1, SIDE)
    for down, right in ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)):
        places = [(row + down * far, column + right * far) for far in range(1, SIDE)]
        ray = [1 << (y * SIDE + x) for y, x in places if 0 <= y < SIDE and 0 <= x < SIDE]
        if len(ray) > 1:
            yield ray[0], ray[1:]


_RAYS = {square: list(_rays_from(square)) for square in NAMES}
