"""A plug-in for 0.1.0 that uses, for its own ends, names which the engine has since taken up."""

from msgspec import Struct

from games import engine
from games.engine import Event, Game, Outcome, Prompt


class Move(engine.Move, frozen=True):
    take: int


class State(Struct):
    stones: int
    turn: int = 0
    loser: int | None = None


class Took(Event, tag="take"):
    seat: int
    text: str


class Turn(Prompt, frozen=True):
    stones: int


class Rows:
    layout = (1, 2, 2)
    """The stones in each row."""


class Nim(Game[engine.Options, State, State, Move], Rows):
    slug = "namesakes"
    title = "Namesakes"
    has_secrets = False

    events = {"take": Took}
    form = "{team} takes {count}."

    def teams(self):
        return ["North", "South"]

    def help(self, state):
        return [take for take in (1, 2, 3) if not self.move_error(take, state.stones)]

    def move_error(self, take, stones):
        return take > stones

    def start(self, setup, context):
        return State(sum(self.layout))

    def prompts(self, state):
        moves = [*map(Move, self.help(state))]
        return {state.turn % 2: Turn("take", moves, state.turn, state.stones)}

    def apply(self, state, seat, move, context):
        text = self.form.format(team=self.teams()[seat], count=move.take)
        context.emit(self.events["take"](seat, text))
        stones = state.stones - move.take
        return State(stones, state.turn + 1, None if stones else 1 - seat)

    def forfeit(self, state, seat, context):
        return State(state.stones, state.turn, seat)

    def view(self, state, seat):
        return state

    def outcome(self, state):
        if state.loser is None:
            return None
        return Outcome((2, 1) if state.loser == 0 else (1, 2), "last_stone")
