"""Bots for Connect Four."""

from games.connect_four.bot.bitboards import (
    CENTRE_FIRST,
    COLUMN,
    column_of,
    discs_of,
    mirrored,
    playable,
    safe_drops,
    threats,
)
from games.connect_four.bot.strongest import best_drop
from games.connect_four.types import Move, Options, View
from games.engine import Budget, Decision, Rng

EASY_TAKES_A_WIN = 0.9
EASY_BLOCKS = 0.6
MEDIUM_DEPTH = 3
WIN = 1000
WORK = 60_000
"""The unit is one position of a proof, which takes about 8 microseconds on an ordinary core."""

_CENTRE = COLUMN[4]
_MIDDLE = COLUMN[3] | COLUMN[4] | COLUMN[5]


def easy(decision: Decision[Options, View, Move], rng: Rng) -> Move:
    """Usually sees a four that is one disc away, and never anything further."""
    own, other = discs_of(decision.view.cells, decision.seat)
    moves, drops = decision.prompt.moves, playable(own | other)
    for discs, chance in ((own, EASY_TAKES_A_WIN), (other, EASY_BLOCKS)):
        urgent = threats(discs) & drops
        if urgent and rng.random() < chance:
            return rng.choice([move for move in moves if urgent & COLUMN[move.column]])
    return rng.choice(moves)


def medium(decision: Decision[Options, View, Move], rng: Rng) -> Move:
    """Looks a few discs ahead, and likes threats and the centre. Chance breaks ties."""
    own, other = discs_of(decision.view.cells, decision.seat)
    drops = playable(own | other)
    wins = threats(own) & drops
    # A lost position still deserves the block: the opponent may miss the other way to win.
    urgent = wins or threats(other) & drops or drops
    moves = [move for move in decision.prompt.moves if urgent & COLUMN[move.column]]
    rng.shuffle(moves)
    best, best_value = moves[0], -2 * WIN
    if wins or len(moves) == 1:
        return best
    for move in moves:
        after = own | drops & COLUMN[move.column]
        value = -_value(other, after, MEDIUM_DEPTH, -2 * WIN, -best_value)
        if value > best_value:
            best, best_value = move, value
    return best


def hard(decision: Decision[Options, View, Move], rng: Rng, budget: Budget | None = None) -> Move:
    """Searches until it is sure, or its budget is spent."""
    budget = budget or Budget(WORK)
    own, other = discs_of(decision.view.cells, decision.seat)
    taken = own | other
    safe = safe_drops(taken, threats(other) & ~taken)
    if not safe or threats(own) & playable(taken):
        return medium(decision, rng)
    # If a drop and its mirror image are equally good, choose one at random.
    columns = rng.choice((CENTRE_FIRST, tuple(map(mirrored, CENTRE_FIRST))))
    drops = [safe & column for column in columns if safe & column]
    return Move(column_of(best_drop(own, other, drops, budget) if len(drops) > 1 else safe))


def _value(own: int, other: int, depth: int, floor: int, ceiling: int) -> int:
    """Negamax with alpha-beta pruning, for the player to move. A sooner win is worth more."""
    taken = own | other
    drops = playable(taken)
    if not drops:
        return 0
    chances = threats(own) & ~taken
    if chances & drops:
        return WIN + depth
    dangers = threats(other) & ~taken
    if not depth:
        return _promise(own, chances) - _promise(other, dangers)
    choices = dangers & drops or drops
    for column in CENTRE_FIRST:
        if disc := choices & column:
            floor = max(floor, -_value(other, own | disc, depth - 1, -ceiling, -floor))
            if floor >= ceiling:
                break
    return floor


def _promise(discs: int, threatened: int) -> int:
    central = (discs & _CENTRE).bit_count() + (discs & _MIDDLE).bit_count()
    return 4 * threatened.bit_count() + central
