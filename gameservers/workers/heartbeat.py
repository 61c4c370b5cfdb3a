"""Workers' heartbeats, and the time that players get back after an outage."""

import contextlib
import logging
import math
import secrets
import time
from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import Min

from gameservers.models import UNDER_WAY, Attendance, GameSession, Status, Worker
from gameservers.registry import external_sessions
from gameservers.sessions import store, transitions
from gameservers.sessions.state import SessionState
from gameservers.threads import connection_failures
from gameservers.workers import compatibility, metrics, presence

logger = logging.getLogger(__name__)

BEAT_SECONDS = 1.0
# A worker that has been silent for this long has stopped, or cannot reach the database.
SILENCE_SECONDS = 4.0
# Moves in these sessions wait for the commit.
SESSIONS_PER_COMMIT = 25
# Giving time back to thousands of sessions takes many seconds, in which nobody can connect. So each
# is excused until the work should be done, with this margin, and again if that fell short.
FORECAST_MARGIN = 1.5
MAX_PASSES = 3

Batch = tuple[str, ...]


class Uptime(NamedTuple):
    since: float
    """Some worker has been up from this moment."""
    until: float
    """Every outage before this moment has been given back. What follows may be an outage."""


def uptime() -> Uptime | None:
    """What any process can know of the workers' time; None if no worker has left a heartbeat.

    Ask before reading a session. A stopped worker's row goes only after its outage has been given
    back, so the session then holds every excuse that is due up to `until`.
    """
    found = Worker.objects.aggregate(since=Min("started_at"), until=Min("beat_at"))
    return None if found["until"] is None else Uptime(**found)


class Heartbeat:
    def __init__(self) -> None:
        self.worker_id = secrets.token_hex(8)
        self.started_at = self.beat_at = time.time()
        self.has_company = False
        """Whether there are other workers."""
        self.missed = False
        """Whether the database has failed this worker since its last beat."""
        self._failures = connection_failures()
        self._trusted_until = math.inf
        """Deadlines after this may have fallen in an outage that ended as this worker started."""

    @property
    def is_in_doubt(self) -> bool:
        """Whether this worker has had an outage of its own, such as a computer's sleep."""
        return (
            self.missed
            or time.time() - self.beat_at > SILENCE_SECONDS
            # A query that waits for the database to return raises nothing.
            or connection_failures() != self._failures
        )

    def beat(self) -> bool:
        """Give back the time of any outage, and beat. Returns whether this worker's row is new."""
        me = Worker.objects.filter(pk=self.worker_id)
        others = list(Worker.objects.exclude(pk=self.worker_id).order_by("beat_at"))
        now = time.time()
        # SQLite is served by one process, so there is no need to wait for another's silence.
        silent_before = now if connection.vendor == "sqlite" else now - SILENCE_SECONDS
        alive = [worker for worker in others if worker.beat_at > silent_before]
        for worker in others:
            if worker not in alive:
                self._give_back(worker.pk, worker.beat_at, alive)
                # Only now, so that no worker acts on a deadline that is yet to be moved.
                worker.delete()
        failures = connection_failures()
        if self.is_in_doubt:
            self._give_back(self.worker_id, self.beat_at, alive)
            self.started_at = now

        now = time.time()
        latest = {"started_at": self.started_at, "beat_at": now, "readings": metrics.readings()}
        is_new = not me.update(**latest)
        if is_new:
            Worker.objects.create(pk=self.worker_id, setup=compatibility.setup(), **latest)
        self.beat_at, self.missed, self.has_company = now, False, bool(alive)
        self._failures = failures
        unproven = [worker.beat_at for worker in alive if worker.beat_at < self.started_at]
        self._trusted_until = min(unproven, default=math.inf)
        # Servers that start in the same moment do not see each other in time to refuse.
        for worker in alive:
            if worker.beat_at > self.started_at and (why := compatibility.objection(worker.setup)):
                logger.warning(why)
        return is_new

    def leave(self, session_ids: list[str]) -> None:
        """Stop showing anyone as present. The heartbeat stays behind, to date the outage."""
        if Worker.objects.filter(pk=self.worker_id).update(setup=""):
            presence.vacate(self.worker_id, session_ids)

    def due_sessions(self) -> list[str]:
        """The sessions with a deadline that has passed, and that no outage can yet excuse."""
        playing = GameSession.objects.filter(status=Status.PLAYING)
        until = min(time.time(), self._trusted_until)
        due = dict(playing.filter(due_at__lte=until).order_by("due_at").values_list("pk", "due_at"))
        if due and self.has_company:
            # A player's own worker must first show that it was up when the time ran out.
            elsewhere = Attendance.objects.filter(session__in=due).exclude(worker=self.worker_id)
            for session_id, beat_at in elsewhere.values_list("session", "worker__beat_at"):
                if beat_at < (due.get(session_id) or 0):
                    del due[session_id]
        return list(due)

    def _give_back(self, worker_id: str, since: float, alive: list[Worker]) -> None:
        sessions = GameSession.objects.filter(status__in=UNDER_WAY, failure="")
        spans = [(worker.started_at, worker.beat_at) for worker in alive]
        if not self.is_in_doubt:
            spans.append((self.started_at, self.beat_at))
        # If no worker was up throughout, even those who were not connected had no way to move.
        if any(start <= since < beat - 2 * BEAT_SECONDS for start, beat in spans):
            sessions = sessions.filter(attendance__worker=worker_id)
        else:
            external_sessions.excuse_silence()
        # In the order in which commits lock them.
        session_ids = sorted(sessions.values_list("pk", flat=True))
        if session_ids:
            lost = time.time() - since
            logger.info("Giving %d sessions back the %.0f s of an outage.", len(session_ids), lost)
        self._excuse_until_done(session_ids, since)

    def _excuse_until_done(self, session_ids: list[str], since: float) -> None:
        starts = range(0, len(session_ids), SESSIONS_PER_COMMIT)
        batches = [tuple(session_ids[first : first + SESSIONS_PER_COMMIT]) for first in starts]
        excused_until = dict.fromkeys(batches, since)
        durations: list[float] = []
        for _ in range(MAX_PASSES):
            for done, batch in enumerate(batches):
                began = time.time()
                forecast = fmean(durations or [0]) * (len(batches) - done) * FORECAST_MARGIN
                self._excuse(batch, excused_until[batch], began + forecast)
                excused_until[batch] = began + forecast
                durations.append(time.time() - began)
            batches = _falling_short(excused_until, fmean(durations or [0]))

    def _excuse(self, session_ids: Iterable[str], since: float, until: float) -> None:
        def give_back(state: SessionState, now: float) -> SessionState | None:
            return transitions.give_back_time(state, max(now, until), since=since)

        with transaction.atomic():
            for session_id in session_ids:
                with contextlib.suppress(GameSession.DoesNotExist):
                    store.apply(session_id, give_back)
        # Or a long stretch of this work would itself be taken for an outage.
        if not self.is_in_doubt:
            self.beat_at = time.time()
            Worker.objects.filter(pk=self.worker_id).update(beat_at=self.beat_at)


def _falling_short(excused_until: dict[Batch, float], seconds_each: float) -> list[Batch]:
    """The batches whose excuse has run out, and those whose will while these are done again."""
    short = []
    needed_until = time.time() - BEAT_SECONDS
    for batch, until in sorted(excused_until.items(), key=lambda entry: entry[1]):
        if until < needed_until:
            short.append(batch)
            needed_until += seconds_each
    return short
