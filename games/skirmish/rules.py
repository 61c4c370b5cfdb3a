"""Skirmish, as the platform sees it."""

from collections.abc import Mapping

from games.engine import About, Context, Decision, Game, Outcome, Prompt, Rng, Setup, gettext_noop
from games.skirmish import bot, dealing, decks, flow, views
from games.skirmish.starters import STARTERS
from games.skirmish.state import State
from games.skirmish.types import Move, Options, View


class Skirmish(Game[Options, State, View, Move]):
    slug = "skirmish"
    title = gettext_noop("Skirmish")
    summary = gettext_noop("Win two rounds of three, with one hand of cards to last them all.")
    about = About(minutes=15)
    turn_seconds = 60
    searching_levels = ("medium", "hard")
    starters = STARTERS

    def start(self, setup: Setup[Options], context: Context) -> State:
        texts = [text or STARTERS[seat].text for seat, text in enumerate(setup.loadouts)]
        return flow.start([decks.names(text) for text in texts], context)

    def prompts(self, state: State) -> Mapping[int, Prompt[Move]]:
        return flow.prompts(state)

    def apply(self, state: State, seat: int, move: Move, context: Context) -> State:
        return flow.apply(state, seat, move, context)

    def forfeit(self, state: State, seat: int, context: Context) -> State:
        state.forfeited = seat
        return state

    def view(self, state: State, seat: int | None) -> View:
        return views.view(state, seat)

    def outcome(self, state: State) -> Outcome | None:
        if state.forfeited is not None:
            return Outcome((2, 1) if state.forfeited == 0 else (1, 2), "forfeit")
        return Outcome.from_scores(state.points, "rounds") if state.is_over else None

    def timeout_move(self, decision: Decision[Options, View, Move], rng: Rng) -> Move:
        if decision.view.asking:
            return rng.choice(decision.prompt.moves)
        return flow.KEEP if decision.prompt.kind == "redraw" else flow.PASS

    def bot_move(self, decision: Decision[Options, View, Move], level: str, rng: Rng) -> Move:
        return bot.choose(decision, level, rng)

    def redeal(self, state: State, seat: int | None, rng: Rng) -> State:
        return dealing.redeal(state, seat, rng)

    def loadout_errors(self, loadout: str) -> list[str]:
        return decks.errors(loadout)

    def canonical_loadout(self, loadout: str) -> str:
        return decks.canonical(loadout)

    def max_turns(self, options: Options, seats: int) -> int:
        rounds = len(flow.DRAWS)
        # Besides its draws, a hand gets its leader and the card that Turncoat Giant draws.
        cards = sum(flow.DRAWS) + 2
        return rounds + seats * (cards + rounds)
