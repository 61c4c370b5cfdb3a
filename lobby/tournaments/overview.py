"""All that anyone may know of a tournament's entries and results, read in a few queries."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache

from django.db.models import Exists, OuterRef

from accounts.models import User
from lobby.tournaments import rounds
from lobby.tournaments.formats import FORMATS, Event, Standing, Table, knockout
from lobby.tournaments.formats.scoring import points_at
from lobby.tournaments.models import Correction, Entrant, Entry, Pairing, Tournament

MAX_CACHED = 8


@dataclass(frozen=True)
class Overview:
    entries: dict[int, Entry]
    players: dict[int, list[Entrant]]
    """By the id of their entry. Each also says whether it still `has_account`."""
    pairings: list[Pairing]
    """Those of the rounds whose sessions all exist."""
    corrections: list[Correction]
    event: Event
    standings: list[Standing]

    @cached_property
    def bracket(self) -> list[list[knockout.Match]]:
        return knockout.bracket(self.event)

    def points_at(self, pairing: Pairing) -> tuple[float, ...] | None:
        table = Table(pairing.entries, pairing.places)
        return points_at(table, self.event.table_size) if table.places else None


def read(tournament: Tournament) -> Overview:
    """No lock is held, so the order of the queries is what keeps the parts consistent.

    A seated round and the entries in it are never deleted, so each query finds all that the one
    before it refers to.
    """
    corrections = list(tournament.corrections.select_related("pairing", "author"))
    pairings = list(tournament.pairings.filter(round__lte=tournament.seated_round))
    listed = list(tournament.entries.listed().only("tournament", "withdrawn"))
    players: dict[int, list[Entrant]] = {}
    has_account = Exists(User.objects.filter(pk=OuterRef("user_id")))
    for entrant in tournament.entrants.defer("loadout").annotate(has_account=has_account):
        players.setdefault(entrant.entry_id, []).append(entrant)
    # Before the start, an entry is deleted when it withdraws.
    entries = {entry.pk: entry for entry in listed if entry.pk in players}
    event = rounds.event_from(tournament, list(entries.values()), pairings)
    standings = FORMATS[tournament.format].standings(event)
    return Overview(entries, players, pairings, corrections, event, standings)


def cached(tournament: Tournament) -> Overview:
    """Every open page asks after each change, so they share one reading of it."""
    return _read_once(tournament, tournament.created_at, tournament.revision)


@lru_cache(MAX_CACHED)
def _read_once(tournament: Tournament, created_at: datetime, revision: int) -> Overview:
    """The time is part of the key because a restored database gives out ids again."""
    return read(tournament)
