"""Shares between workers who follows which session."""

from collections.abc import Collection, Mapping

from django.db import transaction

from gameservers.live.audience import Presence
from gameservers.models import Attendance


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


def elsewhere(worker_id: str, session_ids: Collection[str]) -> dict[str, Presence]:
    """Who follows these sessions through the other workers."""
    found: dict[str, Presence] = {}
    rows = Attendance.objects.filter(session__in=session_ids).exclude(worker=worker_id)
    for session_id, seats, watchers in rows.values_list("session", "seats", "watchers"):
        there = Presence(frozenset(seats), watchers)
        found[session_id] = there.plus(found.get(session_id, Presence()))
    return found
