"""The rules of Hints. A round has three phases: hints, a guess, and a vote if it does not match."""

from collections import Counter

from games.engine import (
    About,
    Context,
    Decision,
    Game,
    NoBots,
    Outcome,
    Prompt,
    Rng,
    Setup,
    TextInput,
    Together,
    gettext_noop,
)
from games.hints import types
from games.hints.layout import LAYOUT
from games.hints.spelling import is_one_word, plain
from games.hints.types import Hint, Move, Options, PastRound, PlayedWord, State, Verdict, View
from games.hints.words import WORDS

MIN_PLAYERS = 3
MAX_LENGTH = 30
PHASES = ("hint", "guess", "accept")


class Hints(Game[Options, State, View, Move]):
    slug = "hints"
    title = gettext_noop("Hints")
    summary = gettext_noop("Help a friend guess the word, but hints that match cancel out.")
    about = About(minutes=15, picture="picture.svg")
    min_seats, max_seats = MIN_PLAYERS, 8
    turn_seconds = 90
    sides = Together()
    bots = NoBots()
    layout = LAYOUT

    def start(self, setup: Setup[Options], context: Context) -> State:
        # Each guesser who leaves uses up a word, so there is a spare one for every seat.
        needed = setup.options.rounds + setup.seats
        words = context.chance.shuffle(WORDS[setup.options.language])[:needed]
        state = State(setup.options, setup.seats, list(range(setup.seats)), words)
        begin_round(state, context)
        return state

    def prompts(self, state: State) -> dict[int, Prompt[Move]]:
        turn = len(state.past) * len(PHASES) + PHASES.index(state.phase)
        if state.phase == "accept":
            prompt = Prompt("accept", [Move(accept=False), Move(accept=True)], turn)
        else:
            form: dict[str, TextInput] = {state.phase: TextInput(MAX_LENGTH)}
            prompt = Prompt(state.phase, [Move(passes=True)], turn, form=form)
        return dict.fromkeys(state.waiting, prompt)

    def move_error(self, state: State, seat: int, move: Move) -> str | None:
        if not plain(move.hint or move.guess or ""):
            return gettext_noop("Use letters or digits.")
        if move.hint and plain(state.words[0]) in plain(move.hint):
            return gettext_noop("A hint cannot be the secret word, or contain it.")
        if move.hint and not is_one_word(move.hint):
            return gettext_noop("A hint is just one word.")
        return None

    def apply(self, state: State, seat: int, move: Move, context: Context) -> State:
        state.waiting.remove(seat)
        if move.hint:
            state.hints.append(Hint(seat, move.hint))
            context.emit(types.Hinted(seat))
        elif move.guess:
            state.guess = move.guess
            context.emit(types.Guessed(seat, move.guess))
        elif move.passes:
            context.emit(types.Passed(seat))
        else:
            context.emit(types.Judged(seat, bool(move.accept)))
        if move.accept:
            end_round(state, "accepted", context)
        elif not state.waiting:
            end_phase(state, context)
        return state

    def forfeit(self, state: State, seat: int, context: Context) -> State:
        """A hint or a guess that the seat has already made still counts."""
        state.playing.remove(seat)
        state.waiting = [other for other in state.waiting if other != seat]
        if is_over(state):
            return state
        if seat == state.guesser and state.guess is None:
            end_round(state, "left", context)
        elif not state.waiting:
            end_phase(state, context)
        return state

    def outcome(self, state: State) -> Outcome | None:
        if not is_over(state):
            return None
        reason = "too_few" if len(state.playing) < MIN_PLAYERS else "rounds"
        return Outcome.together(state.seats, state.guessed >= state.goal, reason)

    def view(self, state: State, seat: int | None) -> View:
        view = View(
            round=min(len(state.played) + 1, state.options.rounds),
            rounds=state.options.rounds,
            guessed=state.guessed,
            goal=state.goal,
            last_round=state.past[-1] if state.past else None,
        )
        if is_over(state):
            view.all_words = [
                PlayedWord(each.seat, each.word, each.verdict in ("missed", "passed"))
                for each in state.played
            ]
            return view
        view.phase, view.guesser, view.guess = state.phase, state.guesser, state.guess
        if seat in state.givers:
            view.word = state.words[0]
        elif state.phase == "hint":
            view.next_to_guess = state.guesser
        view.waiting_for = [] if seat in state.waiting else state.waiting
        # Nothing appears on the table of someone who is typing a hint, so their field stays put.
        if not (state.phase == "hint" and seat in state.waiting):
            view.hints = [
                hint if may_read(state, seat, hint) else Hint(hint.seat, None, hint.cancelled)
                for hint in state.hints
            ]
        return view

    def redeal(self, state: State, seat: int | None, rng: Rng) -> State:
        words = WORDS[state.options.language]
        known = state.words[:1] if seat in state.givers else []
        state.words = known + [rng.choice(words) for _ in state.words[len(known) :]]
        for hint in state.hints:
            if not may_read(state, seat, hint):
                hint.text = rng.choice(words)
        return state

    def timeout_move(self, decision: Decision[Options, View, Move], rng: Rng) -> Move:
        """Pass, or do not accept the guess."""
        return decision.prompt.moves[0]

    def max_turns(self, options: Options, seats: int) -> int:
        return (options.rounds + seats - MIN_PLAYERS) * len(PHASES)


def is_over(state: State) -> bool:
    return len(state.playing) < MIN_PLAYERS or len(state.played) == state.options.rounds


def may_read(state: State, seat: int | None, hint: Hint) -> bool:
    """A spectator knows no more than the guesser, who could be watching from a second window."""
    if state.phase == "hint":
        return seat == hint.seat
    return seat in state.givers or not hint.cancelled


def begin_round(state: State, context: Context) -> None:
    state.phase, state.waiting, state.hints, state.guess = "hint", state.givers, [], None
    number = len(state.played) + 1
    shown = types.WordShown(number, state.guesser, state.words[0])
    context.emit(types.RoundBegan(number, state.guesser), dict.fromkeys(state.givers, shown))


def end_phase(state: State, context: Context) -> None:
    if state.phase == "hint":
        show_hints(state, context)
        state.phase, state.waiting = "guess", [state.guesser]
    elif state.phase == "accept":
        end_round(state, "missed", context)
    elif state.guess is None:
        end_round(state, "passed", context)
    elif plain(state.guess) == plain(state.words[0]):
        end_round(state, "guessed", context)
    else:
        state.phase, state.waiting = "accept", state.givers


def show_hints(state: State, context: Context) -> None:
    times_given = Counter(plain(hint.text or "") for hint in state.hints)
    for hint in state.hints:
        hint.cancelled = times_given[plain(hint.text or "")] > 1
    left = [hint.text for hint in state.hints if hint.text and not hint.cancelled]
    context.emit(types.HintsShown(state.guesser, left) if left else types.NoHints(state.guesser))
    if seats := [hint.seat for hint in state.hints if hint.cancelled]:
        context.emit(types.Cancelled(seats))


def end_round(state: State, verdict: Verdict, context: Context) -> None:
    # Hints that were never all in stay unread.
    hints = [] if state.phase == "hint" else state.hints
    word = state.words.pop(0)
    state.past.append(PastRound(state.guesser, word, hints, state.guess, verdict))
    context.emit(types.RoundEnded(state.guesser, word, verdict))
    if cancelled := [hint.text for hint in hints if hint.text and hint.cancelled]:
        context.emit(types.CancelledShown(cancelled))
    if not is_over(state):
        later = [seat for seat in state.playing if seat > state.guesser]
        state.guesser = (later or state.playing)[0]
        begin_round(state, context)
