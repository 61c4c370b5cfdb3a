"""Two tiny games with checked moves: one with typed text, one with a number and a selection."""

from msgspec import Struct, field

from games import engine
from games.engine import (
    Event,
    Fixed,
    Game,
    NumberInput,
    Outcome,
    Phrase,
    Prompt,
    Selection,
    TextInput,
    gettext_noop,
)

WORDS = ("apple", "bridge", "candle", "desert", "eagle", "forest", "garden", "hammer")


class Move(engine.Move, frozen=True, omit_defaults=True):
    hint: str | None = None
    guess: str | None = None
    passes: bool = field(default=False, name="pass")


class State(Struct):
    word: str
    hints: list[str | None]
    guess: str | None = None
    out: list[int] = []


class View(Struct):
    word: str | None
    hints: list[str | None]


class Wrote(Event, tag="wrote"):
    seat: int
    text: str | None = None


class Clues(Game[engine.Options, State, View, Move]):
    """Seats 1 and 2 see a word and hint at it at the same time. Seat 0 then guesses."""

    slug = "clues"
    title = "Clues"
    min_seats = max_seats = 3

    def start(self, setup, context):
        return State(context.chance.pick(WORDS), ["", None, None])

    def prompts(self, state):
        owing = [seat for seat, hint in enumerate(state.hints) if hint is None]
        if not owing:
            return {0: Prompt("guess", [Move(passes=True)], 1, form={"guess": TextInput()})}
        form = {"hint": TextInput(20, min_length=2)}
        return dict.fromkeys(owing, Prompt("hint", [Move(passes=True)], 0, form=form))

    def move_error(self, state, seat, move):
        if move.hint and " " in move.hint:
            return gettext_noop("Type one word.")
        if move.hint and state.word in move.hint.casefold():
            return Phrase(gettext_noop("“%(hint)s” gives the word away."), hint=move.hint)
        return None

    def apply(self, state, seat, move, context):
        context.emit(Wrote(seat))
        if seat:
            state.hints[seat] = move.hint or ""
        else:
            state.guess = move.guess or ""
        return state

    def forfeit(self, state, seat, context):
        state.out.append(seat)
        return state

    def view(self, state, seat):
        are_in = None not in state.hints
        hints = [hint if are_in or by == seat else None for by, hint in enumerate(state.hints)]
        return View(state.word if seat else None, hints)

    def outcome(self, state):
        if state.out:
            return Outcome.from_scores([seat not in state.out for seat in range(3)], "forfeit")
        if state.guess is None:
            return None
        return Outcome((1, 2, 2) if state.guess == state.word else (3, 1, 1), "guess")

    def redeal(self, state, seat, rng):
        if not seat:
            state.word = rng.choice(WORDS)
        if None in state.hints:
            state.hints = [
                rng.choice(WORDS)[::-1] if hint and by != seat else hint
                for by, hint in enumerate(state.hints)
            ]
        return state

    def bot_move(self, decision, level, rng):
        word = decision.view.word
        return Move(hint=word[::-1]) if word else Move(guess=rng.choice(WORDS))


class Bid(engine.Move, frozen=True, tag_field="action", tag="bid", omit_defaults=True):
    amount: int = 0


class Discard(engine.Move, frozen=True, tag_field="action", tag="discard"):
    cards: tuple[int, ...]
    face_up: bool = False


class Stall(Struct):
    hands: list[list[int]]
    scores: list[int]
    turn: int = 0


class Market(Game[engine.Options, Stall, Stall, Bid | Discard]):
    """Each seat bids an even number, and then each discards cards that add up to five at most."""

    slug = "market"
    title = "Market"
    has_secrets = False

    def start(self, setup, context):
        return Stall([[1, 1, 2, 4], [1, 1, 2, 4]], [0, 0])

    def prompts(self, state):
        seat = state.turn % 2
        if state.turn < 2:
            form = {"action": Fixed("bid"), "amount": NumberInput(0, 100)}
            return {seat: Prompt("bid", [Bid(2)], state.turn, form=form)}
        form = {"action": Fixed("discard"), "cards": Selection(state.hands[seat], 1, 3)}
        return {seat: Prompt("discard", [Discard((4,))], state.turn, form=form)}

    def move_error(self, state, seat, move):
        if isinstance(move, Bid):
            return "Bid an even number." if move.amount % 2 else None
        return "That is more than five." if sum(move.cards) > 5 else None

    def apply(self, state, seat, move, context):
        state.scores[seat] += move.amount if isinstance(move, Bid) else sum(move.cards)
        state.turn += 1
        return state

    def forfeit(self, state, seat, context):
        state.scores[seat], state.turn = -1, 4
        return state

    def view(self, state, seat):
        return state

    def outcome(self, state):
        return Outcome.from_scores(state.scores, "points") if state.turn == 4 else None
