"""The Skirmish bots. They see only their seat's view, and try moves on a state guessed from it."""

from collections.abc import Sequence

from games.engine import Decision, Rng
from games.skirmish.bot import turns, worth
from games.skirmish.bot.guess import imagine
from games.skirmish.bot.trials import answer
from games.skirmish.flow import KEEP
from games.skirmish.types import Move, Options, View


def choose(decision: Decision[Options, View, Move], level: str, rng: Rng) -> Move:
    view, seat = decision.view, decision.seat
    kind, moves = decision.prompt.kind, decision.prompt.moves
    if level == "easy" or len(moves) == 1:
        return rng.choice(moves)
    if kind == "redraw":
        return _redraw(view, moves)
    if kind not in ("play", "offer"):
        return answer(imagine(view, seat, rng).table, seat, moves)
    turn = turns.Turn(view, seat, moves, rng)
    if kind == "offer":
        ways = turn.ways(turn.turns_left() if level == "hard" else 0)
        return max(ways, key=lambda way: way.value).move
    return turns.hard(turn) if level == "hard" else turns.medium(turn)


def _redraw(view: View, moves: Sequence[Move]) -> Move:
    """Send back a card that would be summoned from the deck for nothing."""
    for card in sorted(view.hand, key=lambda card: card.power or 0):
        move = Move("redraw", card.id)
        if move in moves and worth.is_better_in_deck(card, view.hand):
            return move
    return KEEP
