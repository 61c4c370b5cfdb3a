"""Small games of each kind: in teams, against the game, and alone. Each seat names a number."""

from contextlib import contextmanager

from msgspec import Struct

from games import engine
from games.engine import Game, NoBots, Outcome, Prompt, Teams, Together
from tests.support import plugins


class Options(engine.Options, frozen=True):
    partners: bool = True
    rounds: int = 1


class Move(engine.Move, frozen=True):
    number: int


class State(Struct):
    numbers: list[int | None]
    partners: bool
    rounds_left: int
    forfeited: list[int] = []


class View(Struct):
    numbers: list[int | None]


class Numbers(Game[Options, State, View, Move]):
    has_secrets = False

    def start(self, setup, context):
        return State([None] * setup.seats, setup.options.partners, setup.options.rounds)

    def prompts(self, state):
        seat = state.numbers.index(None)
        return {seat: Prompt("name_a_number", [Move(number) for number in (1, 2, 3)], seat)}

    def apply(self, state, seat, move, context):
        state.numbers[seat] = move.number
        if None not in state.numbers and state.rounds_left > 1:
            seats = range(len(state.numbers))
            state.numbers = [0 if each in state.forfeited else None for each in seats]
            state.rounds_left -= 1
        return state

    def forfeit(self, state, seat, context):
        state.numbers[seat] = 0
        state.forfeited.append(seat)
        return state

    def view(self, state, seat):
        return View(state.numbers)


class Pairs(Numbers):
    """The team with the higher sum wins, and a forfeit loses the game for a team."""

    slug = "pairs"
    title = "Pairs"
    min_seats, max_seats = 4, 6
    sides = Teams(2, when={"partners": True})

    def outcome(self, state):
        if None in state.numbers and not state.forfeited:
            return None
        numbers = [number or 0 for number in state.numbers]
        if not state.partners:
            scores = [-1 if seat in state.forfeited else n for seat, n in enumerate(numbers)]
            return Outcome.from_scores(scores, "sum")
        teams = [seat % 2 for seat in range(len(numbers))]
        sums = [sum(numbers[team::2]) for team in (0, 1)]
        return Outcome.from_team_scores(teams, sums, "sum", state.forfeited)


class Crew(Numbers):
    """Everyone wins if all who stayed name 3."""

    slug = "crew"
    title = "Crew"
    min_seats, max_seats = 2, 4
    sides = Together()

    def outcome(self, state):
        seats = len(state.numbers)
        if seats - len(state.forfeited) < self.min_seats:
            return Outcome.together(seats, False, "too_few")
        if None in state.numbers:
            return None
        return Outcome.together(seats, set(state.numbers) <= {0, 3}, "threes")


class Party(Crew):
    slug = "party"
    title = "Party"
    bots = NoBots()


class Patience(Numbers):
    slug = "patience"
    title = "Patience"
    min_seats = max_seats = 1

    def outcome(self, state):
        return None if None in state.numbers else Outcome.alone(state.numbers == [3], "three")


def declare(folder):
    """Returns the environment in which a process finds these games."""
    games = (Pairs, Crew, Party, Patience)
    plugins.declare(folder, **{game.slug: f"{__name__}:{game.__name__}" for game in games})
    return {"PYTHONPATH": f"{folder}:{plugins.ROOT}"}


@contextmanager
def installed(folder):
    declare(folder)
    with plugins.visible(folder):
        yield
