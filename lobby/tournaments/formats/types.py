"""What a format is given and what it answers. An entry is a player, or a pair, known by its id."""

from enum import StrEnum
from typing import Protocol

from msgspec import Struct

Places = tuple[int | None, ...]
"""Each entry's place at a table. 1 is best, equal places tie, and None did not turn up."""


class Table(Struct, frozen=True):
    entries: tuple[int, ...]
    """In the order of their seats."""
    places: Places | None = None
    """None until the game has a result."""


class Round(Struct, frozen=True):
    tables: tuple[Table, ...]
    byes: tuple[int, ...] = ()


class Event(Struct, frozen=True):
    """A tournament so far."""

    entries: tuple[int, ...]
    """Everyone who has entered, best seed first. On a ladder, this is the order of the rungs."""
    withdrawn: frozenset[int] = frozenset()
    rounds: tuple[Round, ...] = ()
    table_size: int = 2
    """The entries at a full table."""
    min_table_size: int = 2
    """The fewest entries that the game can be played with."""
    planned_rounds: int | None = None
    """For a Swiss. None leaves the number to the size of the field."""
    double: bool = False
    """For a round robin, in which everyone then meets twice."""

    @property
    def active(self) -> tuple[int, ...]:
        return tuple(entry for entry in self.entries if entry not in self.withdrawn)

    @property
    def tables(self) -> list[Table]:
        """The tables of every round, earliest first."""
        return [table for each in self.rounds for table in each.tables]

    @property
    def byes(self) -> list[int]:
        """An entry for every bye that has been given."""
        return [entry for each in self.rounds for entry in each.byes]


class Ending(StrEnum):
    """Why there is no further round. The values are stored."""

    COMPLETE = "complete"
    TOO_FEW_LEFT = "too_few_left"
    NO_PAIRING = "no_pairing"


class Standing(Struct, frozen=True):
    entry: int
    place: int
    """Entries that nothing separates share a place."""
    points: float
    tie_breaks: dict[str, float] = {}
    """By name, such as `buchholz`, in the order in which they are applied."""


class Format(Protocol):
    def round_count(self, event: Event) -> int | None:
        """Return how many rounds the whole event has, or None if it has no rounds."""

    def pair(self, event: Event) -> Round | Ending:
        """Return the next round. Except in a round robin, every table so far has its places."""

    def standings(self, event: Event) -> list[Standing]:
        """Return every entry in order, by the tables that have their places, and the byes."""
