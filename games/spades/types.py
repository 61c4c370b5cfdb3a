"""The options, state, view, move and events of Spades. Lists are by seat, unless they say."""

from typing import Annotated

from msgspec import Meta, Struct

from games import engine
from games.engine import Event, gettext_noop
from games.spades.scoring import Scoring
from games.spades.tricks import Trick


class Options(engine.Options, frozen=True):
    target: Annotated[
        int,
        Meta(
            title=gettext_noop("Target"),
            description=gettext_noop("The points needed to win."),
            ge=100,
            le=1000,
        ),
    ] = 300


class Move(engine.Move, frozen=True, omit_defaults=True):
    bid: int | None = None
    card: str | None = None


class State(Struct):
    target: int
    scores: list[int]
    bags: list[int]
    hands: list[list[str]] = []
    bids: list[int | None] = []
    played: list[Trick] = []
    on_table: Trick | None = None
    """A full trick stays until the next move, even if it ended the deal."""
    deal: int = 0
    mover: int = 0
    turn: int = 0
    history: list[list[int]] = []
    last_deal: list[Scoring] = []
    forfeited: list[int] = []


class View(Struct, frozen=True, kw_only=True):
    hand: list[str] | None
    """None for a spectator."""
    deal: int
    """The deal's number, from 1."""
    target: int
    bids: list[int | None]
    taken: list[int | None]
    """The tricks won in this deal. Each is None until everyone has bid."""
    played: list[Trick]
    """This deal's tricks so far. The last may be unfinished."""
    table: list[str | None]
    winner: int | None
    """The seat that took the trick on the table, once it is full."""
    scores: list[int]
    """By team, as are all the fields below."""
    bags: list[int]
    team_bids: list[int] | None
    """None while there is no play, as is `team_taken`."""
    team_taken: list[int] | None
    just_scored: list[str] | None
    """The last deal's points with their signs, such as "+52", until play begins again."""
    last_deal: dict[str, list[int]] | None
    """The last deal's `Scoring`, with a list for each of its fields."""
    history: list[list[int]]
    """The points of each deal."""


class Dealt(Event, tag="deal", omit_defaults=True):
    deal: int
    first: int
    """The seat that bids and leads first."""
    hand: list[str] | None = None
    """Each seat is told only its own."""


class Bid(Event, tag="bid"):
    seat: int
    bid: int


class Played(Event, tag="play"):
    seat: int
    card: str
    breaks_spades: bool
    """Whether it is the deal's first spade."""


class Taken(Event, tag="trick"):
    seat: int
    breaks_nil: bool
    """Whether it is the first trick of a seat that bid nil."""


class NilScored(Event, tag="nil"):
    seat: int
    made: bool


class BagsScored(Event, tag="bags"):
    team: int
    seats: list[int]
    penalty: int


class Scored(Event, tag="score"):
    team: int
    seats: list[int]
    bid: int
    taken: int
    made: bool
    points: int
    """For the whole deal, with nils and the penalty for bags."""
    score: int
