"""The events that the platform adds to a game's own."""

from games.engine.types import Event


class TimedOut(Event, tag="timeout"):
    seat: int


class Forfeited(Event, tag="forfeit"):
    seat: int
    reason: str


class AgreedDraw(Event, tag="agreement"):
    pass


class TakenBack(Event, tag="undo"):
    # A game may have an `undo` event of its own. Rules know no step numbers, so `to_seq` tells the
    # two apart.
    seat: int
    to_seq: int


PLATFORM_EVENTS = frozenset(
    each.__struct_config__.tag for each in (TimedOut, Forfeited, AgreedDraw, TakenBack)
)
