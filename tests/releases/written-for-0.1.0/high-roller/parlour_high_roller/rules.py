"""The rules: roll as often as you dare, and hold before a 1 empties the pot."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from games import engine
from games.engine import Context, Event, Game, Outcome, Prompt, Setup


class Options(engine.Options, frozen=True):
    target: Annotated[int, Meta(title="Target", ge=10, le=200)] = 30


class Move(engine.Move, frozen=True):
    action: Literal["roll", "hold"]


class State(Struct):
    target: int
    scores: list[int]
    pot: int = 0
    turn: int = 0


class View(Struct):
    to_move: int
    pot: int
    target: int
    scores: list[int]


class Rolled(Event, tag="roll"):
    seat: int
    face: int


class Held(Event, tag="hold"):
    seat: int
    points: int


class Rules(Game[Options, State, View, Move]):
    slug = "high_roller"
    title = "High Roller"
    summary = "Roll as often as you dare, and hold before a 1 empties the pot."
    # For a game with hands or a deck, delete this line and write `redeal`.
    has_secrets = False

    def start(self, setup: Setup[Options], context: Context) -> State:
        return State(setup.options.target, [0, 0])

    def prompts(self, state: State) -> dict[int, Prompt[Move]]:
        moves = [Move("roll"), Move("hold")] if state.pot else [Move("roll")]
        return {state.turn % 2: Prompt("roll_or_hold", moves, state.turn)}

    def apply(self, state: State, seat: int, move: Move, context: Context) -> State:
        if move.action == "hold":
            state.scores[seat] += state.pot
            context.emit(Held(seat, state.pot))
        else:
            [face] = context.chance.roll(1)
            context.emit(Rolled(seat, face))
            if face != 1:
                state.pot += face
                return state
        state.pot, state.turn = 0, state.turn + 1
        return state

    def forfeit(self, state: State, seat: int, context: Context) -> State:
        state.scores[seat] = -1
        return state

    def view(self, state: State, seat: int | None) -> View:
        return View(state.turn % 2, state.pot, state.target, [max(0, n) for n in state.scores])

    def outcome(self, state: State) -> Outcome | None:
        if min(state.scores) < 0:
            return Outcome.from_scores(state.scores, "forfeit")
        if max(state.scores) >= state.target:
            return Outcome.from_scores(state.scores, "target")
        return None
