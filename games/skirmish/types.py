"""The moves, views and events of Skirmish, as they are sent.

`seat` is who acts, and `side` is the seat whose half of the board is meant. A gap is `side`, `row`
and `index`: the position that a unit takes there, from 0 (leftmost) to the row's length. In moves,
cards and events, a field that has its default is left out.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from games import engine

RowName = Literal["melee", "ranged", "siege"]
Weather = Literal["frost", "fog", "rain"]
Tier = Literal["leader", "gold", "silver", "bronze", "token"]
Pile = Literal["graveyard", "banished"]
Source = Literal["hand", "deck", "graveyard", "created"]
Phase = Literal["redraw", "play", "over"]
Question = Literal["offer", "unit", "gap", "graveyard"]

ROWS: tuple[RowName, ...] = ("melee", "ranged", "siege")


class Options(engine.Options, frozen=True):
    pass


class Move(engine.Move, frozen=True, omit_defaults=True):
    """What each kind of prompt lists:

    redraw     {action: "redraw", card} for each card that may go back, and {action: "keep"}
    play       every way to play each card in hand, and {action: "pass"}
    offer      every way to play each card of `view.offered`
    unit       {action: "choose", target}: a unit on the board
    graveyard  {action: "choose", target}: a card in either graveyard
    gap        {action: "choose", side, row, index}: where `view.asking.subject` goes

    The last four come in the middle of a card, and cannot be declined. A way to play a card is
    {action: "play", card} with, for a unit, its gap; for a special card, a `target` unit, or a
    `side` and `row`, or nothing more if it needs no aim or has no target.
    """

    action: Literal["play", "pass", "redraw", "keep", "choose"]
    card: int | None = None
    target: int | None = None
    side: int | None = None
    row: RowName | None = None
    index: int | None = None


class Card(Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    """In English: the key of `cards.CARDS`."""
    power: int | None = None
    """Current power; None for a special card."""
    armour: int = 0
    shield: bool = False
    timer: int = 0
    """On the board: how many more starts of its side's turn until it acts."""


class RowView(Struct, frozen=True):
    units: Sequence[Card]
    weather: Weather | None
    total: int


class Leader(Struct, frozen=True):
    name: str
    played: bool


class SideView(Struct, frozen=True):
    leader: Leader
    rows: dict[RowName, RowView]
    total: int
    points: int
    passed: bool
    redraws: int
    """How many more this seat may take now; 0 once it has stopped."""
    hand_size: int
    """Counts the leader until it is played."""
    deck_size: int
    graveyard: Sequence[Card]
    banished: Sequence[Card]


class Asking(Struct, frozen=True):
    """The choice that the player whose turn it is owes in the middle of a card."""

    kind: Question
    card: Card
    """The card that asks."""
    subject: Card | None = None
    """For a gap: the unit that is being moved."""


class RoundResult(Struct, frozen=True):
    totals: tuple[int, int]
    winner: int | None
    """None for a tie, which gives both a point."""


class View(Struct, frozen=True):
    round: int
    phase: Phase
    turn: int | None
    """Whose turn it is; None during redraws and after the match."""
    sides: Sequence[SideView]
    """By seat."""
    results: Sequence[RoundResult]
    asking: Asking | None
    picks: Sequence[int]
    """How the latest move's open draws fell (ties, rows, gaps): the index of each result."""
    # The rest is the viewer's own, and empty for a spectator.
    hand: Sequence[Card]
    offered: Sequence[Card]
    """The cards of an `offer` prompt: created, or seen in the deck."""
    barred: Sequence[str]
    """The names that redraws pass over."""


class Event(engine.Event, omit_defaults=True):
    """One atomic step. Its `card` is as that step leaves it, so a board can swap it in by id."""


class RoundStart(Event, tag="round_start"):
    """Nobody has passed any more. Draws and redraws follow."""

    round: int


class Drew(Event, tag="draw"):
    """From the deck to the right end of the hand. Only its owner is told the `card`."""

    seat: int
    card: Card | None = None


class Redrew(Event, tag="redraw"):
    """`card` takes the place of `returned` in the hand. Only their owner is told either."""

    seat: int
    returned: Card | None = None
    card: Card | None = None


class Kept(Event, tag="keep"):
    """The seat has finished redrawing."""

    seat: int


class CoinFlipped(Event, tag="coin"):
    """The seat starts the round."""

    seat: int


class TurnStart(Event, tag="turn"):
    """Also sent for a seat that has passed, whose weather and units still act."""

    seat: int


class Passed(Event, tag="pass"):
    seat: int
    empty_hand: bool = False


class Played(Event, tag="play"):
    """A unit enters a gap. A special card goes to its player's `pile`, and shows its aim."""

    seat: int
    card: Card
    source: Source
    side: int | None = None
    row: RowName | None = None
    index: int | None = None
    target: int | None = None
    pile: Pile | None = None


class Arrival(Event):
    card: Card
    side: int
    row: RowName
    index: int


class Spawned(Arrival, tag="spawn"):
    """A new token enters a gap."""


class Summoned(Arrival, tag="summon"):
    """A unit enters a gap from the deck or graveyard of that side."""

    source: Source


class Moved(Arrival, tag="move"):
    """A unit leaves its row for a gap of another."""


class Damaged(Event, tag="damage"):
    """Of `amount`, armour took `absorbed` and power the rest, unless a shield `blocked` it all."""

    card: Card
    amount: int
    absorbed: int = 0
    blocked: bool = False
    pierce: bool = False


class Boosted(Event, tag="boost"):
    card: Card
    amount: int


class Armoured(Event, tag="armour"):
    card: Card
    amount: int


class Shielded(Event, tag="shield"):
    card: Card


class TimerSet(Event, tag="timer"):
    card: Card


class Consumed(Event, tag="consume"):
    """Changes nothing itself: a boost of `card` and the destruction of `victim` follow."""

    card: Card
    victim: Card


class Destroyed(Event, tag="destroy"):
    """A unit leaves its row for a pile of that side, back at its printed values."""

    card: Card
    side: int
    pile: Pile


class Reburied(Event, tag="rebury"):
    """A card goes to the graveyard of `side` from the other one."""

    card: Card
    side: int


class WeatherSet(Event, tag="weather"):
    """The row's weather from now on; null when it clears."""

    side: int
    row: RowName
    weather: Weather | None


class Struck(Event, tag="strike"):
    """Changes nothing itself: the damage that this row's weather deals follows."""

    side: int
    row: RowName
    weather: Weather


class RoundOver(Event, tag="round_over"):
    """Unless the match is over, the board is then cleared, one event at a time."""

    round: int
    totals: tuple[int, int]
    winner: int | None
    points: tuple[int, int]
