"""Gives slow sessions back the time of outages, without writing to any of them.

A site may hold far too many slow sessions to update after each restart. So outages are added up in
one row, and each snapshot notes the total that its times already allow for. Whoever reads it moves
those times by the difference. The column `slow_due_at` has the total taken off, so that it is right
whatever is added later.
"""

from django.db.models import F, Value
from django.db.models.functions import Greatest
from msgspec.structs import replace

from gameservers.models import Downtime
from gameservers.sessions.clocks import TimeControl
from gameservers.sessions.state import SessionState, Snapshot


def total() -> float:
    """Return the seconds for which the whole site has been down, since it was set up."""
    return next(iter(Downtime.objects.values_list("seconds", flat=True)), 0.0)


def add(since: float, until: float) -> None:
    """Count an outage, except for any part of it that has been counted already."""
    Downtime.objects.bulk_create([Downtime()], ignore_conflicts=True)
    uncounted = Value(until) - Greatest("counted_until", Value(since))
    Downtime.objects.update(
        seconds=F("seconds") + Greatest(uncounted, Value(0.0)),
        counted_until=Greatest("counted_until", Value(until)),
    )


def allow_for(snapshot: Snapshot, time_control: TimeControl, downtime: float) -> Snapshot:
    """Return a slow session's snapshot with its times moved to allow for this total."""
    owed = downtime - snapshot.downtime
    return replace(
        snapshot,
        clocks=time_control.postpone(snapshot.clocks, owed),
        agreements=snapshot.agreements and snapshot.agreements.postponed(owed),
        downtime=downtime,
    )


def slow_due_at(state: SessionState) -> float | None:
    """Return what to store in the column of that name."""
    return None if state.due_at is None else state.due_at - state.snapshot.downtime
