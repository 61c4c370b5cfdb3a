"""The rules of Connect Four."""

from collections.abc import Mapping
from functools import cache

from games.connect_four import bot
from games.connect_four.grid import EMPTY, FREE, ROWS, drop, winning_cells
from games.connect_four.types import (
    Dropped,
    Move,
    Options,
    Position,
    RoundOver,
    RoundStart,
    State,
    View,
)
from games.engine import About, Context, Decision, Game, Outcome, Prompt, Rng, Setup, gettext_noop


class ConnectFour(Game[Options, State, View, Move]):
    slug = "connect_four"
    title = gettext_noop("Connect Four")
    summary = gettext_noop("Drop your discs and line up four before your opponent does.")
    about = About(minutes=5)
    turn_seconds = 20
    has_secrets = False
    searching_levels = ("hard",)

    def start(self, setup: Setup[Options], context: Context) -> State:
        context.emit(RoundStart(1, 0))
        return State(setup.options.rounds)

    def prompts(self, state: State) -> Mapping[int, Prompt[Move]]:
        return {state.turn: Prompt("drop", _moves(state.cells[::ROWS]), state.turn_number)}

    def apply(self, state: State, seat: int, move: Move, context: Context) -> State:
        state.cells, cell = drop(state.cells, move.column, seat)
        state.last, state.line = cell, winning_cells(state.cells, cell)
        state.turn = 1 - seat
        state.turn_number += 1
        context.emit(Dropped(seat, move.column, cell))
        if state.previous and seat != _starter(state):
            state.previous = None
        if state.line or FREE not in state.cells:
            winner = seat if state.line else None
            state.winners += (winner,)
            context.emit(RoundOver(state.round, winner, state.line, _wins(state)))
            if not _is_decided(state):
                state.previous = Position(state.cells, cell, state.line)
                _next_round(state, context)
        return state

    def forfeit(self, state: State, seat: int, context: Context) -> State:
        state.forfeited = seat
        return state

    def view(self, state: State, seat: int | None) -> View:
        return View(
            cells=state.cells,
            turn=state.turn,
            round=state.round,
            wins=_wins(state),
            last=state.last,
            line=state.line,
            winners=state.winners,
            previous=state.previous,
        )

    def outcome(self, state: State) -> Outcome | None:
        if state.forfeited is not None:
            return Outcome((2, 1) if state.forfeited == 0 else (1, 2), "forfeit")
        # A finished round is followed at once by the next, unless it decided the match.
        if len(state.winners) == state.round:
            return Outcome.from_scores(_wins(state), "rounds")
        return None

    def bot_move(self, decision: Decision[Options, View, Move], level: str, rng: Rng) -> Move:
        if level == "hard":
            return bot.hard(decision, rng)
        return bot.easy(decision, rng) if level == "easy" else bot.medium(decision, rng)

    def max_turns(self, options: Options, seats: int) -> int:
        return options.rounds * len(EMPTY)


@cache
def _moves(top_row: str) -> tuple[Move, ...]:
    return tuple(Move(column) for column, cell in enumerate(top_row, 1) if cell == FREE)


def _wins(state: State) -> tuple[int, int]:
    return state.winners.count(0), state.winners.count(1)


def _starter(state: State) -> int:
    return (state.round - 1) % 2


def _is_decided(state: State) -> bool:
    blue, red = _wins(state)
    left = state.rounds - state.round
    return not left or abs(blue - red) > left


def _next_round(state: State, context: Context) -> None:
    state.round += 1
    state.cells, state.last, state.line = EMPTY, None, ()
    state.turn = _starter(state)
    context.emit(RoundStart(state.round, state.turn))
