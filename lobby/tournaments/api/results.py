"""A tournament's rounds, standings and corrections as JSON, worked out once for each revision.

Hundreds of programs may poll one large event, whose lists take far longer to build than to send.
"""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

import msgspec

from lobby.tournaments import overview, seating
from lobby.tournaments.api.replies import CorrectionSerializer, TournamentSummarySerializer
from lobby.tournaments.formats import Standing
from lobby.tournaments.models import Pairing, Tournament
from lobby.tournaments.overview import Overview

MAX_CACHED_BYTES = 16 * 2**20
MAX_CACHED_TOURNAMENTS = 500


class Snapshot(NamedTuple):
    tournament: Tournament
    lists: dict[str, msgspec.Raw]

    @property
    def size(self) -> int:
        return sum(map(len, self.lists.values()))


class SnapshotCache:
    """Keeps the latest snapshot of each of the tournaments that were asked for most recently."""

    def __init__(self) -> None:
        # The time is part of the key because a restored database gives out ids again.
        self._snapshots: OrderedDict[tuple[int, datetime], Snapshot] = OrderedDict()
        self._size = 0
        # Requests that arrive together wait for the first, and use its work.
        self._lock = threading.Lock()

    def get(self, tournament: Tournament) -> Snapshot:
        """Return a snapshot of this revision of the tournament, or of a later one."""
        key = (tournament.pk, tournament.created_at)
        with self._lock:
            known = self._snapshots.get(key)
            if known and known.tournament.revision >= tournament.revision:
                self._snapshots.move_to_end(key)
                return known
            snapshot = self._snapshots[key] = Snapshot(tournament, _encoded_lists(tournament))
            self._snapshots.move_to_end(key)
            self._size += snapshot.size - (known.size if known else 0)
            while self._size > MAX_CACHED_BYTES or len(self._snapshots) > MAX_CACHED_TOURNAMENTS:
                self._size -= self._snapshots.popitem(last=False)[1].size
            return snapshot


_cache = SnapshotCache()


def describe(tournaments: Sequence[Tournament]) -> list[dict[str, Any]]:
    """Return each as `replies.TournamentSerializer` describes it, for `RawJSONRenderer`."""
    summary = TournamentSummarySerializer()
    described = []
    for tournament in tournaments:
        snapshot = _cache.get(tournament)
        latest = max(tournament, snapshot.tournament, key=attrgetter("revision"))
        described.append(summary.to_representation(latest) | snapshot.lists)
    return described


def _encoded_lists(tournament: Tournament) -> dict[str, msgspec.Raw]:
    known = overview.read(tournament)
    lists = {
        "rounds": [
            _round(tournament, number, list(rows), known)
            for number, rows in groupby(known.pairings, attrgetter("round"))
            # A ladder's games are in round 0.
            if number
        ],
        "standings": [_standing(standing, known) for standing in known.standings],
        "corrections": CorrectionSerializer(known.corrections, many=True).data,
    }
    return {name: msgspec.Raw(msgspec.json.encode(rows)) for name, rows in lists.items()}


def _round(
    tournament: Tournament, number: int, pairings: list[Pairing], known: Overview
) -> dict[str, Any]:
    byes = [pairing.entries[0] for pairing in pairings if pairing.is_bye]
    return {
        "number": number,
        "tables": [_table(tournament, each, known) for each in pairings if not each.is_bye],
        "byes": [player.user_id for entry_id in byes for player in known.players[entry_id]],
    }


def _table(tournament: Tournament, pairing: Pairing, known: Overview) -> dict[str, Any]:
    seated = seating.in_seat_order(tournament, [known.players[entry] for entry in pairing.entries])
    return {
        "number": pairing.number,
        "session": pairing.session_id,
        "players": [player.user_id for player in seated],
        "entries": pairing.entries,
        "places": pairing.places,
        "points": known.points_at(pairing),
        "note": pairing.note,
    }


def _standing(standing: Standing, known: Overview) -> dict[str, Any]:
    players = known.players[standing.entry]
    user, *partner = ({"id": each.user_id, "name": each.name} for each in players)
    return {
        "place": standing.place,
        "user": user,
        "points": standing.points,
        **standing.tie_breaks,
        "entry": standing.entry,
        "partner": partner[0] if partner else None,
        "withdrawn": known.entries[standing.entry].withdrawn,
    }
