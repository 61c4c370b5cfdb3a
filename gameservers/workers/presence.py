"""Stores who is connected to each session, so that every worker can show it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.db import transaction

from gameservers.models import Attendance


class Presence(NamedTuple):
    seats: frozenset[int] = frozenset()
    watchers: int = 0

    def plus(self, other: "Presence") -> "Presence":
        return Presence(self.seats | other.seats, self.watchers + other.watchers)


def save(worker_id: str, changed: Mapping[str, Presence]) -> None:
    with transaction.atomic():
        Attendance.objects.filter(worker=worker_id, session__in=changed).delete()
        Attendance.objects.bulk_create(
            Attendance(
                worker_id=worker_id, session_id=session_id, seats=sorted(seats), watchers=watchers
            )
            for session_id, (seats, watchers) in changed.items()
            if seats or watchers
        )


def vacate(worker_id: str, session_ids: Iterable[str]) -> None:
    """Show nobody as connected through this worker.

    The rows stay, because they name the sessions that get time back after its outage.
    """
    Attendance.objects.filter(worker=worker_id).update(seats=[], watchers=0)
    Attendance.objects.bulk_create(
        (
            Attendance(worker_id=worker_id, session_id=key, seats=[], watchers=0)
            for key in session_ids
        ),
        ignore_conflicts=True,
    )


def seats_elsewhere(worker_id: str, session_id: str) -> set[int]:
    """The seats of one session that are connected through other workers."""
    rows = Attendance.objects.filter(session=session_id).exclude(worker=worker_id)
    return set().union(*rows.values_list("seats", flat=True))


def elsewhere(worker_id: str) -> dict[tuple[str, str], Presence]:
    """Return who is connected to this worker's sessions through others, by session and worker."""
    ours = Attendance.objects.filter(worker=worker_id).values("session")
    rows = Attendance.objects.filter(session__in=ours).exclude(worker=worker_id)
    return {
        (session_id, other): Presence(frozenset(seats), watchers)
        for session_id, other, seats, watchers in rows.values_list(
            "session", "worker", "seats", "watchers"
        )
    }
