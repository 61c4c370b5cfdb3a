"""Bots for Reversi."""

from collections.abc import Callable

from games.engine import Budget, Decision, Rng, Spent
from games.reversi.bitboards import EMPTY, NAMES, SQUARES, discs_of, turned_by
from games.reversi.bot.endgame import best_ending
from games.reversi.bot.evaluation import estimate
from games.reversi.bot.lookahead import Lookahead
from games.reversi.types import Move, Options, View

EASY_IS_GREEDY = 0.5
WORK = 45_000
"""The unit is one position searched, which takes about 10 microseconds on an ordinary core."""
SOLVED_SQUARES = 10
"""With no more empty squares than this, the hard bot finds the best final score."""
SOLVING_WORK = 100_000
"""The budget for that. It usually takes 3,000: see `python -m benchmarks.reversi_endings`."""
HOPEFUL_SQUARES = 14
"""With up to this many, `WORK` is often enough to find a win or a draw, if not the largest win."""
LOOKAHEAD_SHARE = 0.25
"""What the lookahead may spend when a search to the end is to follow."""
ORDERING_DEPTH = 2
"""How far it looks when that search is expected to finish."""


def easy(decision: Decision[Options, View, Move], rng: Rng) -> Move:
    """Plays as a beginner does: turns as many discs as it can, or else plays anywhere."""
    own, other = discs_of(decision.view.board, decision.seat)
    squares = _shuffled_squares(decision, rng)
    if rng.random() < EASY_IS_GREEDY:
        squares.sort(key=lambda square: -turned_by(square, own, other).bit_count())
    return Move(NAMES[squares[0]])


def medium(decision: Decision[Options, View, Move], rng: Rng) -> Move:
    """Knows what a good position looks like, but sees no further than its own move."""
    own, other = discs_of(decision.view.board, decision.seat)

    def worth_to_opponent(square: int) -> int:
        turned = turned_by(square, own, other)
        return estimate(other ^ turned, own | turned | square)

    return Move(NAMES[min(_shuffled_squares(decision, rng), key=worth_to_opponent)])


def hard(decision: Decision[Options, View, Move], rng: Rng, budget: Budget | None = None) -> Move:
    """Looks ahead until its budget is spent, and near the end searches every line."""
    if len(decision.prompt.moves) == 1:
        return decision.prompt.moves[0]
    own, other = discs_of(decision.view.board, decision.seat)
    empty = decision.view.board.count(EMPTY)
    exact = empty <= SOLVED_SQUARES
    budget = budget or Budget(SOLVING_WORK if exact else WORK)
    lookahead = Lookahead(budget, own, other, _shuffled_squares(decision, rng))
    if empty > HOPEFUL_SQUARES:
        lookahead.deepen(empty)
        return Move(NAMES[lookahead.ranked[0]])

    # The lookahead puts the likeliest squares first, which shortens the search to the end. It also
    # leaves a move to play if that search is cut short.
    budget.allow(LOOKAHEAD_SHARE)
    lookahead.deepen(ORDERING_DEPTH if exact else empty)
    budget.allow(1)
    try:
        return Move(NAMES[best_ending(budget, own, other, lookahead.ranked, exact)])
    except Spent:
        return Move(NAMES[lookahead.ranked[0]])


LEVELS: dict[str, Callable[[Decision[Options, View, Move], Rng], Move]] = {
    "easy": easy,
    "medium": medium,
    "hard": hard,
}


def _shuffled_squares(decision: Decision[Options, View, Move], rng: Rng) -> list[int]:
    """The legal squares in a random order, so that chance decides between equals."""
    squares = [SQUARES[move.square] for move in decision.prompt.moves]
    rng.shuffle(squares)
    return squares
