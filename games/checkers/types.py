"""The state, view, move and events of Checkers."""

from msgspec import Struct

from games import engine
from games.checkers.positions import START, Position
from games.engine import Event

MAX_QUIET_MOVES = 80
"""Forty each, with no capture and no man moved."""


class Move(engine.Move, frozen=True):
    path: tuple[int, ...]


class State(Struct, omit_defaults=True):
    position: Position = START
    earlier: list[Position] = []
    """The positions before this one, since the last capture or move of a man."""
    turn_number: int = 0
    last: tuple[int, ...] = ()
    forfeited: int | None = None


class View(Struct, frozen=True):
    board: str
    turn: int
    pieces: tuple[int, int]
    last: tuple[int, ...]
    earlier: list[str]
    """The boards before this one, oldest first, since the last capture or move of a man."""
    moves_to_draw: int | None
    """How many moves each are left of the 40, once half of them are gone."""


class Stepped(Event, tag="step"):
    seat: int
    start: int
    end: int


class Captured(Event, tag="capture"):
    seat: int
    path: tuple[int, ...]
    count: int


class Crowned(Event, tag="crown"):
    seat: int
    square: int


class Ended(Event, tag="end"):
    seat: int
    """The seat that would have moved next."""
    reason: str
