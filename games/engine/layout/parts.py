"""The parts of a table. `field` names what a part draws, and `move` what it fills in.

A part whose field is null or missing is not shown. `games/engine/board/layout/parts/` draws them.
"""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from games.engine.layout.pieces import Disc, Mark, Tile
from games.engine.layout.values import (
    Described,
    FieldValues,
    Key,
    Label,
    MoveField,
    Seat,
    Sentence,
    ViewField,
    check_formats,
)

MAX_GRID_SIDE = 26
Labels = Annotated[dict[Key, Label], Meta(max_length=64)]


class Part(Described, frozen=True, tag_field="type"):
    pass


class Grid(Part, frozen=True, tag="grid"):
    """Cells that hold pieces. The field is a list of rows, or one list or text of all the cells.

    A move gives a cell by its name, such as "c4", or by its number, from 0. A list of cells is a
    path, which is tapped in order.
    """

    field: ViewField
    move: MoveField | tuple[MoveField, MoveField] | None = None
    """Two fields are the cell's row and column, from 0."""
    origin: MoveField | None = None
    """The field for the cell that a piece moves from, if `move` has only where it goes."""
    pieces: Annotated[dict[Key, Disc | Tile | Mark], Meta(max_length=200)] = {}
    """By the cell's value. Any other number or short text is a tile, as is `{text, colour}`."""
    label: Label = ""
    """Placeholders name the view's fields."""
    small: bool = False
    """For a second grid, which is mostly looked at."""
    columns: Annotated[int, Meta(ge=1, le=MAX_GRID_SIDE)] | None = None
    """For cells that are not given in rows, unless the grid is square."""
    surface: Literal["felt", "wood", "checkered", "water", "pits"] = "felt"
    """In pits, a number is that many seeds, and an empty cell has no pit."""
    dark_only: bool = False
    """Whether only the dark cells are in play. They are then numbered from 1, as in checkers."""
    coordinates: bool = False
    rows_up: bool = False
    """Whether row 1 is at the bottom, as in chess."""
    turned_for: Annotated[Sequence[Seat], Meta(max_length=64)] = ()
    """The seats that see the grid from the other side."""
    last: ViewField | bool = True
    """The cell or cells of the last move. True marks those that it filled or left."""
    marked: ViewField | None = None
    """A cell or cells to pick out, such as a winning line."""

    def __post_init__(self) -> None:
        check_formats(self.label)


class Row(Part, frozen=True):
    """Base of the parts that show a list of things to pick one or several of."""

    field: ViewField
    move: MoveField | Annotated[tuple[MoveField, ...], Meta(max_length=4)] | None = None
    """Several fields are for moves of several kinds, as in `("card", "cards_to_pass")`."""
    label: Label = ""
    by_position: bool = False
    """Whether a move gives a thing's position in the list, from 0, and not its value."""


class Hand(Row, frozen=True, tag="hand"):
    """The viewer's own cards, at the near edge of the table."""


class Cards(Row, frozen=True, tag="cards"):
    """Cards on the table: one, a list, or a list of groups. A null in a list is face down."""

    by_seat: bool = False
    """Whether each group belongs to a seat, and so bears its player's name."""


class Dice(Row, frozen=True, tag="dice"):
    """One die, a list, or a list of groups. A null in a list is a hidden die."""

    by_seat: bool = False
    sides: Annotated[int, Meta(ge=2, le=1000)] = 6


class Words(Row, frozen=True, tag="words"):
    """A text, a list of texts, or a list of objects with a text each, shown as slips of paper."""

    text: ViewField | None = None
    """The field of each object to show."""
    caption: Sentence = ""
    """A line under the text, in which placeholders name the object's fields."""
    struck: ViewField | None = None
    """The field of each object that says whether it is crossed out."""
    colour: ViewField | None = None
    """The field of each object that has its colour, or None."""
    columns: Annotated[int, Meta(ge=1, le=8)] | None = None
    """Lays the slips out in a grid."""
    large: bool = False
    recap: bool = False
    """Whether it tells of the round before, and so goes under the controls."""

    def __post_init__(self) -> None:
        check_formats(self.caption)


class CardBacks(Part, frozen=True, tag="card_backs"):
    """The other players' hands. The field is the number of cards by seat."""

    field: ViewField


class Pile(Part, frozen=True, tag="pile"):
    """A number of cards face down, or a list of cards face up with the top one last."""

    field: ViewField
    move: FieldValues | None = None
    """The moves that a tap on the pile, or a card dropped on it, stands for."""
    label: Label = ""


class Trick(Part, frozen=True, tag="trick"):
    """The players around the table, each with a card. The field is a card or null by seat."""

    field: ViewField
    winner: ViewField | None = None
    """The seat that took the trick. Leave a full trick in the view until the next lead."""


class Counter(Part, frozen=True, tag="counter"):
    """One number or short text on the table."""

    field: ViewField
    label: Label
    of: ViewField | None = None
    """The number that it counts up to, as in "3 / 10"."""


class Scores(Part, frozen=True, tag="scores"):
    """A number or short text for each seat or team, beside the names."""

    field: ViewField
    label: Label = ""
    by_team: bool = False
    of: ViewField | None = None
    """The numbers that they count up to, as in "3 / 5"."""
    labels: Labels = {}
    """Words for some of the values, such as "Nil" for "0"."""


class ScoreSheet(Part, frozen=True, tag="score_sheet"):
    """Rows with a number for each seat or team: a list of rounds, or an object of named rows."""

    field: ViewField
    move: MoveField | None = None
    """Filled with a row's name, or with its position from 0."""
    label: Label = ""
    rows: Labels = {}
    """The named rows' headings, in the order to show them."""
    by_team: bool = False
    total: bool = True


class Note(Part, frozen=True, tag="note"):
    """A line on the table, in which placeholders name the view's fields. It needs them all."""

    text: Sentence
    large: bool = False
    recap: bool = False
    """Whether it tells of the round before, and so goes under the controls."""

    def __post_init__(self) -> None:
        check_formats(self.text)


class Choice(Part, frozen=True, tag="choice"):
    """A button for each value that the legal moves have in a field."""

    move: MoveField
    label: Label = ""
    show: Literal["player", "card", "die", "name"] | None = None
    """The format of the values, as in a placeholder."""
    labels: Labels = {}
    """Words for some of the values, such as "Nil" for "0"."""


class Button(Part, frozen=True, tag="button"):
    """Makes the move that has these values, once the rest of it has been picked."""

    label: Label
    move: FieldValues
    primary: bool = False


class TextField(Part, frozen=True, tag="text_field"):
    """Where a text or number that the prompt's form asks for is typed."""

    move: MoveField
    label: Label
    submit: Label = ""
    """The label of the button that sends it."""


AnyPart = (
    Grid
    | Hand
    | Cards
    | Dice
    | Words
    | CardBacks
    | Pile
    | Trick
    | Counter
    | Scores
    | ScoreSheet
    | Note
    | Choice
    | Button
    | TextField
)
