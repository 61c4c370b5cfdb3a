"""Games with pencil and paper: one keeps dice for a score sheet, and one has typed words."""

from msgspec import Struct

from games import engine
from games.engine import Event, Game, NumberInput, Options, Outcome, Prompt, TextInput
from games.engine.layout import (
    Button,
    Counter,
    Dice,
    Layout,
    Line,
    Note,
    Scores,
    ScoreSheet,
    TextField,
    Words,
)


class Sheet(Struct):
    dice: list[int]
    sheet: dict[str, list[int | None]]
    totals: list[int]
    rolls: int = 1
    turn: int = 0
    quitter: int | None = None


class Keep(engine.Move, frozen=True, omit_defaults=True):
    roll: bool = False
    keep: list[int] = []
    row: str | None = None


class Rolled(Event, tag="roll"):
    seat: int


class Keeps(Game[Options, Sheet, Sheet, Keep]):
    slug, title = "keeps", "Keeps"
    has_secrets = False
    layout = Layout(
        Scores("totals"),
        Dice("dice", move="keep", by_position=True),
        ScoreSheet("sheet", move="row", rows={"low": "Low dice", "high": "High dice"}),
        Button("Roll", move={"roll": True}, primary=True),
        log={"roll": Line("{seat} rolls.", sound="roll")},
    )

    def start(self, setup, context):
        return Sheet(context.chance.roll(3), {"low": [None] * 2, "high": [None] * 2}, [0, 0])

    def prompts(self, state):
        seat = state.turn % 2
        kept = [[], [0], [1], [2], [0, 1], [0, 2], [1, 2]] if state.rolls else []
        rows = [Keep(row=name) for name, row in state.sheet.items() if row[seat] is None]
        return {seat: Prompt("roll_or_score", [Keep(True, k) for k in kept] + rows, state.turn)}

    def apply(self, state, seat, move, context):
        if move.row:
            score = sum(die for die in state.dice if (die > 3) == (move.row == "high"))
            state.sheet[move.row][seat] = score
            state.totals[seat] += score
            state.turn += 1
        state.rolls = 1 if move.row else 0
        rolled = context.chance.roll(3)
        state.dice = [state.dice[n] if n in move.keep else rolled[n] for n in range(3)]
        context.emit(Rolled(state.turn % 2))
        return state

    def forfeit(self, state, seat, context):
        state.quitter = seat
        return state

    def view(self, state, seat):
        return state

    def outcome(self, state):
        if state.quitter is not None:
            return Outcome.from_scores([state.quitter, 1 - state.quitter], "forfeit")
        return Outcome.from_scores(state.totals, "sheet") if state.turn == 4 else None


class Clue(Struct):
    seat: int
    text: str
    is_repeat: bool


class Round(Struct):
    word: str
    clues: list[Clue]
    waiting: list[int]
    round: int = 1
    rounds: int = 2
    quitter: int | None = None


class Say(engine.Move, frozen=True, omit_defaults=True):
    clue: str = ""
    stars: int | None = None
    skip: bool = False


class Said(Event, tag="say"):
    seat: int
    text: str


class Clues(Game[Options, Round, Round, Say]):
    """Both type a clue at the same time, and then a number."""

    slug, title = "clues", "Clues"
    has_secrets = False
    layout = Layout(
        Counter("round", "Round", of="rounds"),
        Note("The word is “{word}”", large=True),
        Words("clues", text="text", caption="{seat}", struck="is_repeat"),
        TextField("clue", "Your clue", submit="Give it"),
        TextField("stars", "Stars"),
        Button("Pass", move={"skip": True}),
        prompts={"clue": "Think of one word."},
        log={"say": "{seat} says “{text}”."},
    )

    def start(self, setup, context):
        return Round("apple", [], [0, 1])

    def prompts(self, state):
        form = {"clue": TextInput(20)} if state.round == 1 else {"stars": NumberInput(1, 5)}
        return dict.fromkeys(
            state.waiting, Prompt("clue", [Say(skip=True)], state.round, form=form)
        )

    def move_error(self, state, seat, move):
        return "That gives the word away." if state.word in move.clue.lower() else None

    def apply(self, state, seat, move, context):
        text = move.clue or "*" * (move.stars or 0) or "–"
        state.clues.append(Clue(seat, text, any(clue.text == text for clue in state.clues)))
        context.emit(Said(seat, text))
        state.waiting.remove(seat)
        if not state.waiting:
            state.round, state.waiting = state.round + 1, [0, 1]
        return state

    forfeit, view = Keeps.forfeit, Keeps.view

    def outcome(self, state):
        if state.quitter is not None:
            return Outcome.from_scores([state.quitter, 1 - state.quitter], "forfeit")
        return Outcome((1, 1), "rounds") if state.round > state.rounds else None
