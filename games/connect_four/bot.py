"""Bots for Connect Four.

They look ahead on bitboards: seven bits a column, from the bottom up. The seventh stays clear, so
that no line runs from one column's top into the next one's bottom.
"""

from games.connect_four.grid import COLUMNS, DISCS, FREE, ROWS
from games.connect_four.types import Move, Options, View
from games.engine import Decision, Rng

EASY_TAKES_A_WIN = 0.9
EASY_BLOCKS = 0.6
MEDIUM_DEPTH = 3
WIN = 1000

_HEIGHT = ROWS + 1
_COLUMN = {c + 1: ((1 << ROWS) - 1) << c * _HEIGHT for c in range(COLUMNS)}
_GRID = sum(_COLUMN.values())
_BOTTOM = sum(1 << c * _HEIGHT for c in range(COLUMNS))
_CENTRE = _COLUMN[4]
_MIDDLE = _COLUMN[3] | _COLUMN[4] | _COLUMN[5]
_CENTRE_FIRST = tuple(_COLUMN[column] for column in (4, 3, 5, 2, 6, 1, 7))


def easy(decision: Decision[Options, View, Move], rng: Rng) -> Move:
    """Usually sees a four that is one disc away, and never anything further."""
    own, other = _bitboards(decision)
    moves, playable = decision.prompt.moves, _playable(own | other)
    for discs, chance in ((own, EASY_TAKES_A_WIN), (other, EASY_BLOCKS)):
        urgent = _threats(discs) & playable
        if urgent and rng.random() < chance:
            return rng.choice([move for move in moves if urgent & _COLUMN[move.column]])
    return rng.choice(moves)


def medium(decision: Decision[Options, View, Move], rng: Rng) -> Move:
    """Looks a few discs ahead, and likes threats and the centre. Chance breaks ties."""
    own, other = _bitboards(decision)
    playable = _playable(own | other)
    wins = _threats(own) & playable
    # A lost position still deserves the block: the opponent may miss the other way to win.
    urgent = wins or _threats(other) & playable or playable
    moves = [move for move in decision.prompt.moves if urgent & _COLUMN[move.column]]
    rng.shuffle(moves)
    best, best_value = moves[0], -2 * WIN
    if wins or len(moves) == 1:
        return best
    for move in moves:
        after = own | playable & _COLUMN[move.column]
        value = -_value(other, after, MEDIUM_DEPTH, -2 * WIN, -best_value)
        if value > best_value:
            best, best_value = move, value
    return best


def _value(own: int, other: int, depth: int, floor: int, ceiling: int) -> int:
    """Negamax with alpha-beta pruning, for the player to move. A sooner win is worth more."""
    taken = own | other
    playable = _playable(taken)
    if not playable:
        return 0
    own_threats = _threats(own) & ~taken
    if own_threats & playable:
        return WIN + depth
    other_threats = _threats(other) & ~taken
    if not depth:
        return _promise(own, own_threats) - _promise(other, other_threats)
    choices = other_threats & playable or playable
    for column in _CENTRE_FIRST:
        if disc := choices & column:
            floor = max(floor, -_value(other, own | disc, depth - 1, -ceiling, -floor))
            if floor >= ceiling:
                break
    return floor


def _promise(discs: int, threats: int) -> int:
    central = (discs & _CENTRE).bit_count() + (discs & _MIDDLE).bit_count()
    return 4 * threats.bit_count() + central


def _threats(discs: int) -> int:
    """The cells, free or not, that would complete a four."""
    cells = discs << 1 & discs << 2 & discs << 3
    for step in (_HEIGHT - 1, _HEIGHT, _HEIGHT + 1):
        before, after = discs << step, discs >> step
        cells |= before & discs << 2 * step & (discs << 3 * step | after)
        cells |= after & discs >> 2 * step & (discs >> 3 * step | before)
    return cells & _GRID


def _playable(taken: int) -> int:
    return (taken + _BOTTOM) & _GRID


def _bitboards(decision: Decision[Options, View, Move]) -> tuple[int, int]:
    """The mover's discs, and the opponent's."""
    boards = [0, 0]
    for cell, disc in enumerate(decision.view.cells):
        if disc != FREE:
            column, row = divmod(cell, ROWS)
            boards[DISCS.index(disc)] |= 1 << column * _HEIGHT + ROWS - 1 - row
    return boards[decision.seat], boards[1 - decision.seat]
