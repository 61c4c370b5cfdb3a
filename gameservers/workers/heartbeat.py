"""Each worker stores a heartbeat every second. A gap in it is how an outage is detected."""

import logging
import math
import secrets
import time
from collections.abc import Callable
from typing import NamedTuple

from django.db import connection
from django.db.models import Min

from gameservers.models import Worker
from gameservers.threads import connection_failures
from gameservers.workers import compatibility, metrics, presence

logger = logging.getLogger(__name__)

BEAT_SECONDS = 1.0
# A worker that has been silent for this long has stopped, or cannot reach the database.
HEARTBEAT_TIMEOUT_SECONDS = 4.0


class Outage(NamedTuple):
    worker_id: str
    since: float
    is_site_wide: bool
    """True if no other worker stayed up, so that no player at all could move."""


OutageHandler = Callable[[Outage, Callable[[], None]], None]
"""Repairs an outage. During long work, it calls its second argument to keep the heartbeat going."""


class Uptime(NamedTuple):
    since: float
    """At least one worker has been up since this moment."""
    until: float
    """Every outage before this moment has been repaired. The time after it may be an outage."""


def uptime() -> Uptime | None:
    """Return the span in which the site is known to have been up, or None with no heartbeat.

    Call this before reading a session. A stopped worker's row is deleted only after its outage has
    been repaired, so the session then has all the time back that it is owed up to `until`.
    """
    found = Worker.objects.aggregate(since=Min("started_at"), until=Min("beat_at"))
    return None if found["until"] is None else Uptime(**found)


class Heartbeat:
    def __init__(self, repair_outage: OutageHandler) -> None:
        self.worker_id = secrets.token_hex(8)
        self.started_at = self.beat_at = time.time()
        self.has_peers = False
        """Whether other workers are running."""
        self.missed = False
        """Whether the database has failed this worker since its last beat."""
        self.trusted_until = math.inf
        """A deadline after this moment may lie in an outage that has not been detected yet."""
        self._repair_outage = repair_outage
        self._failures = connection_failures()

    @property
    def had_outage(self) -> bool:
        """Whether this worker was cut off since its last beat, for example by a laptop's sleep."""
        return (
            self.missed
            or time.time() - self.beat_at > HEARTBEAT_TIMEOUT_SECONDS
            # A query that waited for the database to return raised no error, so count failures too.
            or connection_failures() != self._failures
        )

    def beat(self) -> bool:
        """Repair any outage, then store a heartbeat. Return whether this worker's row is new."""
        me = Worker.objects.filter(pk=self.worker_id)
        others = list(Worker.objects.exclude(pk=self.worker_id).order_by("beat_at"))
        now = time.time()
        # Only one process serves a SQLite database, so any other row there is a stopped worker's.
        dead_before = now if connection.vendor == "sqlite" else now - HEARTBEAT_TIMEOUT_SECONDS
        alive = [worker for worker in others if worker.beat_at > dead_before]
        for worker in others:
            if worker not in alive:
                self._repair(worker.pk, worker.beat_at, alive)
                # The row goes last. While it is there, no worker acts on the affected deadlines.
                worker.delete()
        failures = connection_failures()
        if self.had_outage:
            self._repair(self.worker_id, self.beat_at, alive)
            self.started_at = now

        now = time.time()
        latest = {"started_at": self.started_at, "beat_at": now, "readings": metrics.readings()}
        is_new = not me.update(**latest)
        if is_new:
            Worker.objects.create(pk=self.worker_id, setup=compatibility.fingerprint(), **latest)
        self.beat_at, self.missed, self.has_peers = now, False, bool(alive)
        self._failures = failures
        # A worker that has not beaten since this one started may have died in the same outage.
        unconfirmed = [worker.beat_at for worker in alive if worker.beat_at < self.started_at]
        self.trusted_until = min(unconfirmed, default=math.inf)
        # Servers that start at the same moment miss each other in the start-up check.
        for worker in alive:
            if worker.beat_at > self.started_at and (why := compatibility.conflict(worker.setup)):
                logger.warning(why)
        return is_new

    def leave(self, session_ids: list[str]) -> None:
        """Show nobody as connected here. The worker's row stays, to mark when the outage began."""
        if Worker.objects.filter(pk=self.worker_id).update(setup=""):
            presence.vacate(self.worker_id, session_ids)

    def _repair(self, worker_id: str, since: float, alive: list[Worker]) -> None:
        spans = [(worker.started_at, worker.beat_at) for worker in alive]
        if not self.had_outage:
            spans.append((self.started_at, self.beat_at))
        one_stayed_up = any(start <= since < beat - 2 * BEAT_SECONDS for start, beat in spans)
        self._repair_outage(Outage(worker_id, since, not one_stayed_up), self._keep_alive)

    def _keep_alive(self) -> None:
        """Store a heartbeat during a long repair, which would otherwise look like an outage."""
        if not self.had_outage:
            self.beat_at = time.time()
            Worker.objects.filter(pk=self.worker_id).update(beat_at=self.beat_at)
