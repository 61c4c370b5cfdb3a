"""The rules of Checkers. How the pieces move and capture is in `positions.py`."""

from functools import lru_cache

from games.checkers import bot
from games.checkers.layout import LAYOUT
from games.checkers.positions import Position, Route, after, as_text, is_quiet, routes
from games.checkers.types import (
    MAX_QUIET_MOVES,
    Captured,
    Crowned,
    Ended,
    Move,
    State,
    Stepped,
    View,
)
from games.engine import (
    About,
    Context,
    Decision,
    Game,
    Options,
    Outcome,
    Prompt,
    Rng,
    Setup,
    gettext_noop,
)


class Checkers(Game[Options, State, View, Move]):
    slug = "checkers"
    title = gettext_noop("Checkers")
    summary = gettext_noop("Jump your opponent’s pieces and crown your own, by the English rules.")
    about = About(minutes=15, picture="picture.svg")
    turn_seconds = 45
    has_secrets = False
    searching_levels = ("medium", "hard")
    layout = LAYOUT

    def start(self, setup: Setup[Options], context: Context) -> State:
        return State()

    def prompts(self, state: State) -> dict[int, Prompt[Move]]:
        legal = _legal(state.position)
        kind = "capture" if any(route.captured for route in legal.values()) else "move"
        return {state.position.seat: Prompt(kind, list(legal), state.turn_number)}

    def apply(self, state: State, seat: int, move: Move, context: Context) -> State:
        before = state.position
        route = _legal(before)[move]
        state.position, state.last = after(before, route), move.path
        state.earlier = [*state.earlier, before] if is_quiet(before, route) else []
        state.turn_number += 1
        if route.captured:
            context.emit(Captured(seat, move.path, route.captured.bit_count()))
        else:
            context.emit(Stepped(seat, *move.path))
        if route.end & state.position.kings and not route.start & before.kings:
            context.emit(Crowned(seat, move.path[-1]))
        if outcome := self.outcome(state):
            context.emit(Ended(1 - seat, outcome.reason))
        return state

    def forfeit(self, state: State, seat: int, context: Context) -> State:
        state.forfeited = seat
        return state

    def view(self, state: State, seat: int | None) -> View:
        board, left = as_text(state.position), MAX_QUIET_MOVES - len(state.earlier)
        return View(
            board=board,
            turn=state.position.seat,
            pieces=(board.lower().count("d"), board.lower().count("l")),
            last=state.last,
            earlier=[as_text(position) for position in state.earlier],
            moves_to_draw=(left + 1) // 2 if left <= MAX_QUIET_MOVES // 2 else None,
        )

    def outcome(self, state: State) -> Outcome | None:
        position = state.position
        if state.forfeited is not None:
            return _lost_by(state.forfeited, "forfeit")
        if not _legal(position):
            return _lost_by(position.seat, "blocked" if position.own else "no_pieces")
        if state.earlier.count(position) >= 2:
            return Outcome((1, 1), "repetition")
        if len(state.earlier) >= MAX_QUIET_MOVES:
            return Outcome((1, 1), "forty_moves")
        return None

    def bot_move(self, decision: Decision[Options, View, Move], level: str, rng: Rng) -> Move:
        return bot.LEVELS[level](decision.view, rng)

    def timeout_move(self, decision: Decision[Options, View, Move], rng: Rng) -> Move:
        return bot.careful(decision.view, rng)


@lru_cache(maxsize=256)
def _legal(position: Position) -> dict[Move, Route]:
    """Cached, because `outcome`, `prompts` and `apply` all ask about the same position."""
    return {Move(route.path): route for route in routes(position)}


def _lost_by(seat: int, reason: str) -> Outcome:
    return Outcome((2, 1) if seat == 0 else (1, 2), reason)
