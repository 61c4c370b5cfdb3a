"""The options, state, view, move and events of dice."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from games import engine
from games.dice.scoring import Faces
from games.engine import Event, gettext_noop


class Options(engine.Options, frozen=True):
    target: Annotated[
        int,
        Meta(
            title=gettext_noop("Target"),
            description=gettext_noop("The points needed to win."),
            ge=50,
            le=100_000,
        ),
    ] = 1000
    dice: Annotated[
        int,
        Meta(
            title=gettext_noop("Dice"),
            description=gettext_noop("How many dice a turn starts with."),
            ge=5,
            le=10,
        ),
    ] = 6
    hot_dice: Annotated[
        bool,
        Meta(
            title=gettext_noop("Hot dice"),
            description=gettext_noop("Keep every die, and you may roll them all again."),
        ),
    ] = True
    last_round: Annotated[
        bool,
        Meta(
            title=gettext_noop("Last round"),
            description=gettext_noop(
                "When someone reaches the target, everyone else gets one more turn."
            ),
        ),
    ] = False


class Move(engine.Move, frozen=True):
    keep: Faces
    then: Literal["roll", "bank"]


class Keep(Struct, frozen=True):
    faces: Faces
    points: int


class State(Struct):
    options: Options
    scores: list[int]
    turn: int = 0
    turn_number: int = 0
    roll: tuple[int, ...] = ()
    kept: list[Keep] = []
    out: list[int] = []
    """The seats that forfeited, earliest first."""
    last_turns: list[int] | None = None
    """Once the target is reached: the seats whose last turn is not over."""


class View(Struct, frozen=True):
    scores: tuple[int, ...]
    turn: int
    roll: tuple[int, ...]
    turn_points: int
    kept: tuple[Keep, ...]
    """What was set aside from each earlier roll of this turn."""
    keeps: tuple[Keep, ...]
    """What may be kept from `roll`, best first."""
    out: tuple[int, ...]
    last_turns: tuple[int, ...] | None


class Rolled(Event, tag="roll"):
    seat: int
    faces: tuple[int, ...]


class Kept(Event, tag="keep"):
    seat: int
    faces: Faces
    points: int
    turn_points: int


class HotDice(Event, tag="hot_dice"):
    seat: int


class Busted(Event, tag="bust"):
    seat: int
    lost: int


class Banked(Event, tag="bank"):
    seat: int
    points: int
    total: int


class LastRound(Event, tag="last_round"):
    seat: int
