"""The rules of Reversi."""

from games.engine import About, Context, Decision, Game, Outcome, Prompt, Rng, Setup, gettext_noop
from games.reversi import bot
from games.reversi.bitboards import (
    COLOURS,
    EMPTY,
    NAMES,
    SQUARES,
    discs_of,
    each,
    playable,
    turned_by,
    with_discs,
)
from games.reversi.layout import LAYOUT
from games.reversi.types import Move, Options, PassedOver, Placed, State, View

START = EMPTY * 24 + "...wb..." + "...bw..." + EMPTY * 24


class Reversi(Game[Options, State, View, Move]):
    slug = "reversi"
    title = gettext_noop("Reversi")
    summary = gettext_noop("Trap your opponent’s discs to turn them, and finish with the most.")
    about = About(minutes=10, picture="picture.svg")
    layout = LAYOUT
    turn_seconds = 45
    has_secrets = False
    searching_levels = ("hard",)

    def start(self, setup: Setup[Options], context: Context) -> State:
        return State(START, turn=0, playable=open_squares(START, 0))

    def prompts(self, state: State) -> dict[int, Prompt[Move]]:
        moves = [Move(square) for square in state.playable]
        # Counting discs restarts the clock even when one seat moves twice in a row.
        turn = len(state.board) - state.board.count(EMPTY)
        return {state.turn: Prompt("place", moves, turn)}

    def apply(self, state: State, seat: int, move: Move, context: Context) -> State:
        square = SQUARES[move.square]
        turned = turned_by(square, *discs_of(state.board, seat))
        state.board, state.last = with_discs(state.board, square | turned, seat), move.square
        context.emit(Placed(seat, move.square, turned.bit_count()))

        opponent = 1 - seat
        state.turn, state.playable = opponent, open_squares(state.board, opponent)
        if not state.playable:
            state.turn, state.playable = seat, open_squares(state.board, seat)
            if state.playable:
                context.emit(PassedOver(opponent))
        return state

    def forfeit(self, state: State, seat: int, context: Context) -> State:
        state.forfeited, state.playable = seat, []
        return state

    def view(self, state: State, seat: int | None) -> View:
        turn = state.turn if state.playable else None
        return View(state.board, turn, count_discs(state.board), state.last)

    def outcome(self, state: State) -> Outcome | None:
        if state.forfeited is not None:
            return Outcome((2, 1) if state.forfeited == 0 else (1, 2), "forfeit")
        return None if state.playable else Outcome.from_scores(count_discs(state.board), "discs")

    def bot_move(self, decision: Decision[Options, View, Move], level: str, rng: Rng) -> Move:
        return bot.LEVELS[level](decision, rng)

    def timeout_move(self, decision: Decision[Options, View, Move], rng: Rng) -> Move:
        return bot.medium(decision, rng)

    def max_turns(self, options: Options, seats: int) -> int:
        return START.count(EMPTY)


def open_squares(board: str, seat: int) -> list[str]:
    """Where this seat could play."""
    return [NAMES[square] for square in each(playable(*discs_of(board, seat)))]


def count_discs(board: str) -> list[int]:
    return [board.count(colour) for colour in COLOURS]
