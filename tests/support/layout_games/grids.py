"""Games on a grid: one places and turns discs, and one moves them along a path."""

from msgspec import Struct

from games import engine
from games.engine import Event, Game, Options, Outcome, Prompt
from games.engine.layout import Disc, Grid, Heading, Layout, Scores


class Position(Struct):
    board: list[str]
    turn: int = 0
    last: list[int] = []
    quitter: int | None = None


class View(Struct):
    board: list[str]
    discs: list[int]
    last: list[int]


class GridGame:
    has_secrets = False

    def prompts(self, state):
        return {state.turn % 2: Prompt("move", self.moves(state), state.turn)}

    def forfeit(self, state, seat, context):
        state.quitter = seat
        return state

    def view(self, state, seat):
        return View(state.board, [state.board.count(own) for own in "bw"], state.last)

    def outcome(self, state):
        if state.quitter is not None:
            return Outcome.from_scores([state.quitter, 1 - state.quitter], "forfeit")
        is_over = state.turn >= 60 or not self.moves(state)
        return Outcome.from_scores(self.view(state, None).discs, "discs") if is_over else None


class Place(engine.Move, frozen=True):
    square: str


class Placed(Event, tag="place"):
    seat: int
    square: str


class Flips(GridGame, Game[Options, Position, View, Place]):
    slug, title = "flips", "Flips"
    layout = Layout(
        Grid(
            "board",
            move="square",
            coordinates=True,
            pieces={"b": Disc("black", seat=0), "w": Disc("white", seat=1, label="White")},
        ),
        Scores("discs"),
        prompts={"move": "Place a disc."},
        log={"place": "{seat} plays {square}."},
        help=["Trap a line of discs to turn it.", Heading("Winning"), "Have the most discs."],
        translations={"ru": {"Place a disc.": "Поставьте фишку."}},
    )

    def start(self, setup, context):
        return Position([*"." * 27, *"wb......bw", *"." * 27])

    def turned(self, state, cell):
        own, found = "bw"[state.turn % 2], []
        for down, across in [(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1) if x or y]:
            row, column, line = cell // 8 + down, cell % 8 + across, []
            while 0 <= row < 8 and 0 <= column < 8 and state.board[row * 8 + column] != ".":
                if state.board[row * 8 + column] == own:
                    found += line
                    break
                line.append(row * 8 + column)
                row, column = row + down, column + across
        return found

    def moves(self, state):
        legal = [n for n in range(64) if state.board[n] == "." and self.turned(state, n)]
        return [Place(f"{'abcdefgh'[n % 8]}{n // 8 + 1}") for n in legal]

    def apply(self, state, seat, move, context):
        cell = "abcdefgh".index(move.square[0]) + 8 * (int(move.square[1]) - 1)
        for each in [cell, *self.turned(state, cell)]:
            state.board[each] = "bw"[seat]
        state.turn += 1
        context.emit(Placed(seat, move.square))
        return state


class Walk(engine.Move, frozen=True):
    path: list[int]


class Walked(Event, tag="walk"):
    seat: int
    path: list[int]


DARK = [(row, column) for row in range(8) for column in range(8) if (row + column) % 2]


class Hops(GridGame, Game[Options, Position, View, Walk]):
    """A disc steps forward once or twice, and takes what it lands on."""

    slug, title = "hops", "Hops"
    layout = Layout(
        Grid(
            "board",
            move="path",
            pieces={"b": Disc("red", seat=0), "w": Disc("white", seat=1, crowned=True)},
            dark_only=True,
            coordinates=True,
            turned_for=[0],
            last="last",
        ),
        Scores("discs"),
        log={"walk": "{seat} plays {path:cell}."},
    )

    def start(self, setup, context):
        return Position([*"b" * 12, *"." * 8, *"w" * 12])

    def moves(self, state):
        own, forward = "bw"[state.turn % 2], -1 if state.turn % 2 else 1

        def onward(path):
            row, column = DARK[path[-1] - 1]
            ahead = [(row + forward, column + across) for across in (-1, 1)]
            cells = [DARK.index(cell) + 1 for cell in ahead if cell in DARK]
            return [[*path, cell] for cell in cells if state.board[cell - 1] != own]

        steps = [path for n in range(32) if state.board[n] == own for path in onward([n + 1])]
        free = [path for path in steps if state.board[path[-1] - 1] == "." and path[0] % 2]
        return [Walk(path) for path in steps + [two for one in free for two in onward(one)]]

    def apply(self, state, seat, move, context):
        state.board[move.path[0] - 1], state.board[move.path[-1] - 1] = ".", "bw"[seat]
        state.turn, state.last = state.turn + 1, move.path
        context.emit(Walked(seat, move.path))
        return state
