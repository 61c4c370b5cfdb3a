"""Bots for Checkers. They share one search, and differ in how far they look."""

from games.checkers.bot.search import Search
from games.checkers.positions import from_text, routes
from games.checkers.types import Move, View
from games.engine import Budget, Rng

EASY_IS_CAREFUL = 0.4
CAREFUL_WORK = 300
MEDIUM_DEPTH, MEDIUM_WORK = 3, 3_000
HARD_DEPTH, HARD_WORK = 40, 70_000
"""The unit of work is one position, which takes about 7 microseconds on an ordinary core."""


def easy(view: View, rng: Rng) -> Move:
    """Moves at random more often than not, and so gives pieces away."""
    if rng.random() < EASY_IS_CAREFUL:
        return careful(view, rng)
    return Move(rng.choice(routes(from_text(view.board, view.turn))).path)


def careful(view: View, rng: Rng) -> Move:
    """Sees the captures that its move would allow at once, and nothing further."""
    return _best_move(view, rng, 1, Budget(CAREFUL_WORK))


def medium(view: View, rng: Rng) -> Move:
    return _best_move(view, rng, MEDIUM_DEPTH, Budget(MEDIUM_WORK))


def hard(view: View, rng: Rng, budget: Budget | None = None) -> Move:
    return _best_move(view, rng, HARD_DEPTH, budget or Budget(HARD_WORK))


LEVELS = {"easy": easy, "medium": medium, "hard": hard}


def _best_move(view: View, rng: Rng, depth: int, budget: Budget) -> Move:
    position = from_text(view.board, view.turn)
    earlier = [
        from_text(board, (view.turn + moves_ago) % 2)
        for moves_ago, board in enumerate(reversed(view.earlier), 1)
    ]
    choices = list(routes(position))
    # Of moves that are equally good, the first is played.
    rng.shuffle(choices)
    return Move(Search(position, earlier, budget).best(choices, depth).path)
