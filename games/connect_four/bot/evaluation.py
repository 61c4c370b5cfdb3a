"""Guesses who is winning, as a sum of fitted weights: one for each pattern in the position.

Everything is seen from the side of the player who started the round. The sides are not alike: when
the grid fills up, the starter gets the odd rows and the follower the even ones.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from games.connect_four.bot.bitboards import (
    BITS,
    COLUMN,
    EVEN_ROWS,
    HEIGHT,
    ODD_ROWS,
    bit,
    each,
    mirrored,
)
from games.connect_four.bot.weights import WEIGHTS
from games.connect_four.grid import COLUMNS, LINES, ROWS

_SLANTS = [sum(map(bit, line)) for line in LINES if line[1] - line[0] > 1]
"""The horizontal and diagonal lines."""
_OPEN_LINES = sorted(
    (line, sum(discs))
    for line in _SLANTS
    for count in (1, 2, 3)
    for discs in combinations(each(line), count)
)
_TWINS = {key: min(key, (mirrored(key[0]), mirrored(key[1]))) for key in _OPEN_LINES}
_NUMBERS = {key: number for number, key in enumerate(sorted(set(_TWINS.values())))}

# Where each kind of pattern starts among the weights.
_STACKS = 2 * len(_NUMBERS)
_THREATS = _STACKS + 4 * 2**HEIGHT
_ZUGZWANGS = _THREATS + 2 * ROWS * 8
PATTERNS = _ZUGZWANGS + 2 * 3 * 3 * 2 * 2


def evaluate(starter: int, follower: int, starter_threats: int, follower_threats: int) -> int:
    """The starter's log-odds of winning, in hundredths. The threats are free cells."""
    both = starter | follower << BITS
    total = _threats_worth(starter_threats, follower_threats, both.bit_count() & 1)
    for mask, worth in _RAYS:
        total += worth[both & mask]
    return total


def patterns(starter: int, follower: int, starter_threats: int, follower_threats: int) -> list[int]:
    """The numbers of the weights that `evaluate` adds up."""
    turn = (starter | follower).bit_count() & 1
    return [
        *_line_patterns(_SLANTS, starter, follower),
        *(_stack_pattern(column, starter, follower) for column in range(COLUMNS)),
        *_threat_patterns(starter_threats, follower_threats, turn),
    ]


def _line_patterns(lines: list[int], starter: int, follower: int) -> Iterator[int]:
    """Which cells a player holds, in each line that the other has not entered."""
    for line in lines:
        first, second = line & starter, line & follower
        if bool(first) != bool(second):
            yield 2 * _NUMBERS[_TWINS[line, first | second]] + bool(second)


def _stack_pattern(column: int, starter: int, follower: int) -> int:
    """Encode a column as a number: the starter's discs, below one bit that marks the height."""
    first, second = (discs >> column * HEIGHT & COLUMN[1] for discs in (starter, follower))
    return _STACKS + (min(column, COLUMNS - 1 - column) << HEIGHT) + (first | second) + 1 + first


def _threat_patterns(starter: int, follower: int, turn: int) -> Iterator[int]:
    """Each threat by its row and what lies under it, and then the count that decides zugzwang."""
    live = [0, 0]
    for side, (own, other) in enumerate(((starter, follower), (follower, starter))):
        for cell in each(own):
            column, row = divmod(cell.bit_length() - 1, HEIGHT)
            below = COLUMN[column + 1] & cell - 1
            undercut = bool(other & below & (ODD_ROWS if row % 2 else EVEN_ROWS))
            kind = undercut + 2 * bool(own & cell >> 1) + 4 * bool(other & (below | cell))
            yield _THREATS + (side * ROWS + row) * 8 + kind
            if not undercut:
                live[side] |= cell
    number = turn
    for rows, most in ((ODD_ROWS, 2), (EVEN_ROWS, 1)):
        for cells in live:
            columns = sum(1 for column in COLUMN.values() if column & cells & rows)
            number = number * (most + 1) + min(columns, most)
    yield _ZUGZWANGS + number


@lru_cache(maxsize=1 << 15)
def _threats_worth(starter: int, follower: int, turn: int) -> int:
    return sum(WEIGHTS[number] for number in _threat_patterns(starter, follower, turn))


class _Ray(dict[int, int]):
    """The worth of a whole row, column or diagonal by its discs, worked out when first needed."""

    def __init__(self, cells: int) -> None:
        self._lines = [line for line in _SLANTS if line & cells == line]
        self._columns = [column - 1 for column in COLUMN if COLUMN[column] == cells]

    def __missing__(self, both: int) -> int:
        follower, starter = divmod(both, 1 << BITS)
        numbers = [
            *_line_patterns(self._lines, starter, follower),
            *(_stack_pattern(column, starter, follower) for column in self._columns),
        ]
        worth = self[both] = sum(WEIGHTS[number] for number in numbers)
        return worth


def _whole_length(line: int) -> int:
    """A line, with all the others that lie along it."""
    for _ in range(3):
        for other in _SLANTS:
            if (other & line).bit_count() > 1:
                line |= other
    return line


_RAYS = tuple(
    (cells | cells << BITS, _Ray(cells))
    for cells in {*map(_whole_length, _SLANTS), *COLUMN.values()}
)
