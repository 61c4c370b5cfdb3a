"""The dice bots."""

from games.dice.types import Move, Options, View
from games.engine import Decision, Rng


def easy(decision: Decision[Options, View, Move], rng: Rng) -> Move:
    return rng.choice(decision.prompt.moves)


def medium(decision: Decision[Options, View, Move]) -> Move:
    return Move(decision.view.keeps[0].faces, "bank")
