"""Gives players back the time that an outage took from their clocks."""

import contextlib
import logging
import time
from collections.abc import Callable, Iterable
from statistics import fmean

from django.db import transaction

from gameservers.models import UNDER_WAY, GameSession, Status
from gameservers.sessions import clock_transitions, downtime, store
from gameservers.sessions.state import SessionState
from gameservers.workers.heartbeat import BEAT_SECONDS, Outage

logger = logging.getLogger(__name__)

# A batch is kept small because moves in its sessions have to wait for its commit.
SESSIONS_PER_COMMIT = 25
# Updating thousands of sessions takes many seconds, and nobody can connect meanwhile. So each batch
# also gets the time that the remaining batches are expected to take, multiplied by this margin.
FORECAST_MARGIN = 1.5
# Batches for which that forecast was too short are updated again, up to this many times in all.
MAX_PASSES = 3

Batch = tuple[str, ...]


def give_back_time(outage: Outage, keep_alive: Callable[[], None]) -> None:
    """Move the deadlines that the outage affected. `keep_alive` is called after each batch."""
    _give_back_to_live_sessions(outage, keep_alive)
    # While any worker is up, the players of a slow game have ample time to reach that one.
    if outage.is_site_wide:
        downtime.add(outage.since, time.time())


def _give_back_to_live_sessions(outage: Outage, keep_alive: Callable[[], None]) -> None:
    sessions = GameSession.objects.live().filter(status__in=UNDER_WAY, failure="")
    if outage.is_site_wide:
        # External servers could not report either, so each gets its full time to report again.
        reporting = GameSession.objects.live().filter(status=Status.PLAYING, server__isnull=False)
        reporting.update(reported_at=time.time())
    else:
        sessions = sessions.filter(attendance__worker=outage.worker_id)
    # Commits lock sessions in this order too, which avoids deadlocks.
    session_ids = sorted(sessions.values_list("pk", flat=True))
    lost = time.time() - outage.since

    starts = range(0, len(session_ids), SESSIONS_PER_COMMIT)
    batches = [tuple(session_ids[first : first + SESSIONS_PER_COMMIT]) for first in starts]
    covered_until = dict.fromkeys(batches, outage.since)
    durations: list[float] = []
    for _ in range(MAX_PASSES):
        for done, batch in enumerate(batches):
            began = time.time()
            forecast = fmean(durations or [0]) * (len(batches) - done) * FORECAST_MARGIN
            _update_batch(batch, covered_until[batch], began + forecast)
            keep_alive()
            covered_until[batch] = began + forecast
            durations.append(time.time() - began)
        batches = _batches_to_repeat(covered_until, fmean(durations or [0]))
    # This comes last, because on a full disk the work above fails and is retried at every sweep.
    if session_ids:
        logger.info("Gave %d sessions back the %.0f s of an outage.", len(session_ids), lost)


@transaction.atomic
def _update_batch(session_ids: Iterable[str], since: float, until: float) -> None:
    def give_back(state: SessionState, now: float) -> SessionState | None:
        return clock_transitions.give_back_time(state, max(now, until), since=since)

    for session_id in session_ids:
        with contextlib.suppress(GameSession.DoesNotExist):
            store.apply(session_id, give_back)


def _batches_to_repeat(covered_until: dict[Batch, float], seconds_each: float) -> list[Batch]:
    """Return the batches whose extra time has run out, or will while the others are repeated."""
    short = []
    needed_until = time.time() - BEAT_SECONDS
    for batch, until in sorted(covered_until.items(), key=lambda entry: entry[1]):
        if until < needed_until:
            short.append(batch)
            needed_until += seconds_each
    return short
