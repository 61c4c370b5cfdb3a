"""A tiny game with secrets and simultaneous prompts, for testing the engine."""

from msgspec import Struct

from games import engine
from games.engine import Event, Game, Outcome, Prompt


class Options(engine.Options, frozen=True):
    rounds: int = 3


class Move(engine.Move, frozen=True):
    stake: int


class State(Struct):
    rounds_left: int
    scores: list[int]
    cards: list[int] = []
    stakes: dict[int, int] = {}
    shown: list[int] = []


class View(Struct):
    card: int | None
    scores: list[int]
    shown: list[int]
    extra: object = None


class Dealt(Event, tag="deal"):
    seat: int
    card: int | None


class Staked(Event, tag="stake"):
    seat: int
    extra: object = None


class HighCard(Game[Options, State, View, Move]):
    slug = "high_card"
    title = "High card"

    def start(self, setup, context):
        return self.deal(State(setup.options.rounds, [0, 0]), context)

    def deal(self, state, context):
        state.cards, state.stakes = context.chance.roll(2, sides=13), {}
        for seat, card in enumerate(state.cards):
            context.emit(Dealt(seat, None), {seat: Dealt(seat, card)})
        return state

    def prompts(self, state):
        prompt = Prompt("stake", [Move(1), Move(2)], state.rounds_left)
        return {seat: prompt for seat in (0, 1) if seat not in state.stakes}

    def apply(self, state, seat, move, context):
        state.stakes[seat] = move.stake
        context.emit(Staked(seat))
        if len(state.stakes) < 2:
            return state
        state.scores[state.cards[1] > state.cards[0]] += sum(state.stakes.values())
        state.rounds_left -= 1
        state.shown = state.cards
        return self.deal(state, context) if state.rounds_left else state

    def forfeit(self, state, seat, context):
        state.scores[seat], state.rounds_left = -1, 0
        return state

    def view(self, state, seat):
        return View(None if seat is None else state.cards[seat], state.scores, state.shown)

    def outcome(self, state):
        return None if state.rounds_left else Outcome.from_scores(state.scores, "points")

    def redeal(self, state, seat, rng):
        state.cards = [c if s == seat else rng.randrange(13) + 1 for s, c in enumerate(state.cards)]
        return state
