"""The options, state, view, move and events of Connect Four."""

from typing import Annotated

from msgspec import Meta, Struct

from games import engine
from games.connect_four.grid import EMPTY, Line
from games.engine import Event, gettext_noop


class Options(engine.Options, frozen=True):
    rounds: Annotated[
        int,
        Meta(
            title=gettext_noop("Rounds"),
            description=gettext_noop("The match ends early once the lead cannot be caught."),
            ge=1,
            le=9,
        ),
    ] = 3


class Move(engine.Move, frozen=True):
    column: int


class Position(Struct, frozen=True):
    """How a round ended."""

    cells: str
    last: int
    line: Line


class State(Struct, omit_defaults=True):
    rounds: int
    cells: str = EMPTY
    turn: int = 0
    turn_number: int = 0
    round: int = 1
    last: int | None = None
    line: Line = ()
    winners: tuple[int | None, ...] = ()
    previous: Position | None = None
    forfeited: int | None = None


class View(Struct, frozen=True):
    cells: str
    turn: int
    round: int
    wins: tuple[int, int]
    last: int | None
    """The cell of this round's latest disc."""
    line: Line
    """The winning cells. Only the final round's stay on the grid."""
    winners: tuple[int | None, ...]
    """The seat that won each finished round; None for a draw."""
    previous: Position | None
    """The end of the round before this one, until both players have moved in this one."""


class Dropped(Event, tag="drop"):
    seat: int
    column: int
    cell: int


class RoundOver(Event, tag="round_over"):
    round: int
    winner: int | None
    line: Line
    wins: tuple[int, int]


class RoundStart(Event, tag="round_start"):
    round: int
    starter: int
