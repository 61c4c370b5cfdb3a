"""What a position is worth when no capture is due. A man is worth 100."""

from functools import lru_cache

from games.checkers.positions import ALL, BIT, ROWS, Position, each, squares

MAN, KING = 100, 135
TRADING = 200
"""A lead is multiplied by 1 + TRADING / (all the material), so that the leader gains by trades."""
HUNTING = 3
"""What the leader loses for each step between one of its kings and the nearest enemy."""
CENTRE_BONUS, EDGE_PENALTY, GUARD_BONUS, MOBILITY = 4, 3, 9, 2
ENDING_PIECES = 12
"""With no more than this on the board, men run for the far row and stop guarding their own."""

CENTRE = squares((10, 11, 14, 15, 18, 19, 22, 23))
EDGE = ROWS[0] | ROWS[7] | squares((5, 13, 21, 12, 20, 28))
DOUBLE_CORNERS = squares((1, 5, 28, 32))
GUARDS = (squares((1, 2, 3)), squares((30, 31, 32)))
"""By seat, the men that keep the other side from being crowned."""


def evaluate(position: Position) -> int:
    """For the seat that is to move."""
    seat, own, other, kings = position.seat, position.own, position.other, position.kings
    is_ending = (own | other).bit_count() <= ENDING_PIECES
    own_material, own_placing = _side(seat, own, own & kings, is_ending)
    other_material, other_placing = _side(1 - seat, other, other & kings, is_ending)
    lead = own_material - other_material
    value = lead + int(lead * TRADING / (own_material + other_material))
    value += own_placing - other_placing

    empty = ALL ^ own ^ other
    can_go_down, can_go_up = empty >> 4 | empty >> 5, empty << 4 | empty << 5
    dark, light = (other, own) if seat else (own, other)
    freer = (dark & can_go_down).bit_count() - (light & can_go_up).bit_count()
    freer += (dark & kings & can_go_up).bit_count() - (light & kings & can_go_down).bit_count()
    value += MOBILITY * (-freer if seat else freer)

    if is_ending and lead > 0:
        value -= _hunt_left(own & kings, other)
    elif is_ending and lead < 0:
        value += _hunt_left(other & kings, own)
    return value


@lru_cache(maxsize=8192)
def _side(seat: int, pieces: int, kings: int, is_ending: bool) -> tuple[int, int]:
    """One side's material, and how well it is placed."""
    men = pieces ^ kings
    placing = CENTRE_BONUS * (pieces & CENTRE).bit_count()
    placing -= EDGE_PENALTY * (kings & EDGE).bit_count()
    if is_ending:
        rows = reversed(ROWS) if seat else ROWS
        placing += sum(3 * advance * (men & row).bit_count() for advance, row in enumerate(rows))
    else:
        placing += GUARD_BONUS * (men & GUARDS[seat]).bit_count()
    return MAN * men.bit_count() + KING * kings.bit_count(), placing


@lru_cache(maxsize=8192)
def _hunt_left(hunters: int, prey: int) -> int:
    """How far the leader's kings are from a kill. A double corner is the safest place to hide."""
    distance = sum(min(_DISTANCE[king][piece] for piece in each(prey)) for king in each(hunters))
    return HUNTING * (distance + 4 * (prey & DOUBLE_CORNERS).bit_count())


def _king_steps(start: int, end: int) -> int:
    """How many moves a king needs between two squares, by their numbers."""
    rows = [(square - 1) // 4 for square in (start, end)]
    columns = [(square - 1) % 4 * 2 + (square + 3) // 4 % 2 for square in (start, end)]
    return max(abs(rows[0] - rows[1]), abs(columns[0] - columns[1]))


_DISTANCE = {BIT[start]: {BIT[end]: _king_steps(start, end) for end in BIT} for start in BIT}
