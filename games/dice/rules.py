"""The rules of dice."""

from collections.abc import Mapping

from games.dice import bot
from games.dice.scoring import keeps
from games.dice.types import (
    Banked,
    Busted,
    HotDice,
    Keep,
    Kept,
    LastRound,
    Move,
    Options,
    Rolled,
    State,
    View,
)
from games.engine import About, Context, Decision, Game, Outcome, Prompt, Rng, Setup, gettext_noop


class Dice(Game[Options, State, View, Move]):
    slug = "dice"
    title = gettext_noop("Dice")
    summary = gettext_noop("Keep what scores, then bank it or risk it all on another roll.")
    about = About(minutes=10)
    max_seats = 8
    has_secrets = False
    # These levels mostly look moves up, but filling a table takes tenths of a second.
    searching_levels = ("medium", "hard")

    def start(self, setup: Setup[Options], context: Context) -> State:
        state = State(setup.options, [0] * setup.seats)
        if not _roll(state, state.options.dice, context):
            _pass_turn(state, context)
        return state

    def prompts(self, state: State) -> Mapping[int, Prompt[Move]]:
        moves = []
        for faces, _ in keeps(tuple(sorted(state.roll))):
            moves.append(Move(faces, "bank"))
            if state.options.hot_dice or len(faces) < len(state.roll):
                moves.append(Move(faces, "roll"))
        return {state.turn: Prompt("keep", moves, state.turn_number)} if moves else {}

    def apply(self, state: State, seat: int, move: Move, context: Context) -> State:
        points = dict(keeps(tuple(sorted(state.roll))))[move.keep]
        state.kept.append(Keep(move.keep, points))
        context.emit(Kept(seat, move.keep, points, _turn_points(state)))
        if move.then == "bank":
            _bank(state, context)
        else:
            left = len(state.roll) - len(move.keep)
            if not left:
                context.emit(HotDice(seat))
            if _roll(state, left or state.options.dice, context):
                return state
        _pass_turn(state, context)
        return state

    def forfeit(self, state: State, seat: int, context: Context) -> State:
        state.out.append(seat)
        if state.last_turns and seat in state.last_turns:
            state.last_turns.remove(seat)
        if seat == state.turn or _is_over(state):
            _pass_turn(state, context)
        return state

    def view(self, state: State, seat: int | None) -> View:
        return View(
            scores=tuple(state.scores),
            turn=state.turn,
            roll=state.roll,
            turn_points=_turn_points(state),
            kept=tuple(state.kept),
            keeps=tuple(Keep(*keep) for keep in keeps(tuple(sorted(state.roll)))),
            out=tuple(state.out),
            last_turns=None if state.last_turns is None else tuple(state.last_turns),
        )

    def outcome(self, state: State) -> Outcome | None:
        if not _is_over(state):
            return None
        standings = list(state.scores)
        for below, seat in enumerate(reversed(state.out), 1):
            standings[seat] = -below
        return Outcome.from_scores(standings, "forfeit" if _one_is_left(state) else "target")

    def timeout_move(self, decision: Decision[Options, View, Move], rng: Rng) -> Move:
        return Move(decision.view.keeps[0].faces, "bank")

    def bot_move(self, decision: Decision[Options, View, Move], level: str, rng: Rng) -> Move:
        if level == "easy":
            return bot.easy(decision, rng)
        return bot.hard(decision) if level == "hard" else bot.medium(decision)


def _turn_points(state: State) -> int:
    return sum(keep.points for keep in state.kept)


def _one_is_left(state: State) -> bool:
    return len(state.scores) - len(state.out) == 1


def _is_over(state: State) -> bool:
    return state.last_turns == [] or _one_is_left(state)


def _roll(state: State, count: int, context: Context) -> bool:
    """Throw the dice, and say whether any of them score."""
    state.roll = tuple(context.chance.roll(count))
    context.emit(Rolled(state.turn, state.roll))
    if keeps(tuple(sorted(state.roll))):
        return True
    context.emit(Busted(state.turn, _turn_points(state)))
    return False


def _bank(state: State, context: Context) -> None:
    seat, points = state.turn, _turn_points(state)
    state.scores[seat] += points
    context.emit(Banked(seat, points, state.scores[seat]))
    if state.last_turns is None and state.scores[seat] >= state.options.target:
        state.last_turns = []
        if state.options.last_round:
            state.last_turns = _seats_after(state)
            context.emit(LastRound(seat))


def _seats_after(state: State) -> list[int]:
    """The other seats still in play, in the order of their next turns."""
    seats = len(state.scores)
    following = ((state.turn + step) % seats for step in range(1, seats))
    return [seat for seat in following if seat not in state.out]


def _pass_turn(state: State, context: Context) -> None:
    """End the turn, and every following one that opens with a bust."""
    while True:
        state.roll, state.kept = (), []
        if state.last_turns and state.turn in state.last_turns:
            state.last_turns.remove(state.turn)
        if _is_over(state):
            return
        state.turn = _seats_after(state)[0]
        state.turn_number += 1
        if _roll(state, state.options.dice, context):
            return
