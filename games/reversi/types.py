"""Reversi's moves, state, view and events."""

from msgspec import Struct

from games import engine
from games.engine import Event


class Options(engine.Options, frozen=True):
    """There are none."""


class Move(engine.Move, frozen=True):
    square: str
    """From "a1" at the top left to "h8"."""


class State(Struct):
    board: str
    """64 cells along the rows from a1: "b" for black, "w" for white and "." for none."""
    turn: int
    playable: list[str]
    """The squares open to the seat whose turn it is. There are none once the game is over."""
    last: str | None = None
    forfeited: int | None = None


class View(Struct):
    board: str
    """As in the state."""
    turn: int | None
    """None once the game is over."""
    discs: list[int]
    """How many each seat has."""
    last: str | None
    """The square that was played last."""


class Placed(Event, tag="place"):
    seat: int
    square: str
    turned: int
    """How many discs changed colour."""


class PassedOver(Event, tag="pass"):
    seat: int
