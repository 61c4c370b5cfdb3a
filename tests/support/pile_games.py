"""Tiny games that differ only in what a takeback would have to cross."""

from msgspec import Struct

from games import engine
from games.engine import Event, Game, Outcome, Prompt, SafeMoves


class Move(engine.Move, frozen=True):
    action: str = "add"


class State(Struct):
    seats: int
    played: list[str] = []
    out: list[int] = []
    deck: list[int] = []
    shown: int | None = None


class OwnUndo(Event, tag="undo"):
    seat: int


class Pile(Game[engine.Options, State, State, Move]):
    """Seats take turns. It uses the names `takebacks` and `undo` for itself, as old games may."""

    slug = "pile"
    title = "Pile"
    max_seats = 3
    has_secrets = False
    takebacks = 3
    actions = ("add", "roll", "shuffle", "undo")

    def start(self, setup, context):
        return State(setup.seats)

    def prompts(self, state):
        seats = [seat for seat in range(state.seats) if seat not in state.out]
        turn = len(state.played)
        return {
            seats[turn % len(seats)]: Prompt(self.kind(state), [*map(Move, self.actions)], turn)
        }

    def kind(self, state):
        return "play"

    def apply(self, state, seat, move, context):
        state.played.append(move.action)
        if move.action == "roll":
            (state.shown,) = context.chance.roll(1)
        elif move.action == "shuffle":
            state.deck = context.chance.shuffle(range(9), int)
        elif move.action == "undo":
            context.emit(OwnUndo(seat))
        return state

    def timeout_move(self, decision, rng):
        return Move()

    def forfeit(self, state, seat, context):
        state.out.append(seat)
        return state

    def view(self, state, seat):
        return State(state.seats, state.played, state.out, [], state.shown)

    def outcome(self, state):
        if len(state.played) < 12 and len(state.out) < state.seats - 1:
            return None
        return Outcome.from_scores([seat not in state.out for seat in range(state.seats)], "end")


class HiddenDeck(Pile):
    """Two bids, and then each move turns up a card of a deck that was shuffled at the start."""

    actions = ("add",)

    def start(self, setup, context):
        return State(setup.seats, deck=context.chance.shuffle(range(20), int))

    def kind(self, state):
        return "bid" if len(state.played) < 2 else "turn_up"

    def apply(self, state, seat, move, context):
        if self.kind(state) == "turn_up":
            state.shown = state.deck.pop()
        return super().apply(state, seat, move, context)

    def redeal(self, state, seat, rng):
        rng.shuffle(state.deck)
        return state


class SafeBids(HiddenDeck):
    has_secrets = True
    takebacks = SafeMoves("bid")


class AtOnce(Pile):
    """Both seats choose at the same time, with the actions `0` and `1`."""

    def prompts(self, state):
        turn, chosen = divmod(len(state.played), 2)
        seats = [1 - int(state.played[-1])] if chosen else [0, 1]
        return {seat: Prompt("choose", [Move(str(seat))], turn) for seat in seats}
