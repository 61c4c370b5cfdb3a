"""The loop that runs four times a second in every worker.

It stores the heartbeat, acts on deadlines that have passed, starts the periodic tasks, and reloads
any cached session for which a hint from another worker was lost.
"""

import asyncio
import itertools
import logging
import time
from functools import partial

from django.db import Error

from gameservers.database_health import database_health
from gameservers.live import deadlines
from gameservers.live.bots import Bots
from gameservers.live.peers import Peers
from gameservers.live.session import LiveSession
from gameservers.live.session_cache import SessionCache
from gameservers.models import GameSession, Status
from gameservers.sessions import agreement_transitions, clock_transitions, downtime
from gameservers.tasks import Tasks
from gameservers.threads import drop_dead_connections, in_thread
from gameservers.workers import metrics, periodic, presence
from gameservers.workers.heartbeat import BEAT_SECONDS, Heartbeat
from gameservers.workers.presence import Presence

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.25
TICKS_PER_BEAT = round(BEAT_SECONDS / TICK_SECONDS)
TICKS_PER_CATCH_UP = 2 * TICKS_PER_BEAT
MAX_OVERDUE_AT_ONCE = 8


class Scheduler:
    def __init__(
        self, heartbeat: Heartbeat, cache: SessionCache, bots: Bots, peers: Peers, tasks: Tasks
    ) -> None:
        self.heartbeat = heartbeat
        self.presence_changed: set[str] = set()
        """The sessions that a socket has joined or left since the last heartbeat."""
        self._cache = cache
        self._bots = bots
        self._peers = peers
        self._tasks = tasks
        self._overdue = deadlines.OverdueQueue(self._act_on_deadlines, tasks, MAX_OVERDUE_AT_ONCE)
        self._last_started = dict.fromkeys(periodic.tasks, time.monotonic())

    async def run(self) -> None:
        for tick in itertools.count(1):
            due_at = time.monotonic() + TICK_SECONDS
            await asyncio.sleep(TICK_SECONDS)
            try:
                # This comes first, so that an outage is repaired before any deadline is acted on.
                had_outage = self.heartbeat.had_outage
                if tick % TICKS_PER_BEAT == 0 or had_outage:
                    await self.beat()
                overdue = await in_thread(deadlines.overdue_sessions, self.heartbeat)
                # Sessions with someone connected to this worker go first.
                self._overdue.replace(sorted(overdue, key=self._is_uncached))
                metrics.scheduler_lag.observe(max(0, time.monotonic() - due_at))
                if tick % TICKS_PER_CATCH_UP == 0 or had_outage:
                    await self._reload_stale_sessions()
                self._start_periodic_tasks()
            except Error as error:
                database_health.note_failed_sweep(error)
                self.heartbeat.missed = True
                await in_thread(drop_dead_connections)
            except Exception:
                logger.exception("The scheduler's sweep failed.")

    async def beat(self) -> None:
        if await in_thread(self.heartbeat.beat):
            self.presence_changed.update(self._cache.sessions)
        database_health.note_heartbeat()
        await self._share_presence()

    def catch_up(self, session_id: str) -> None:
        if live := self._cache.sessions.get(session_id):
            # Always start a new task. One that is under way may have read before the change.
            self._tasks.start(object(), live.catch_up())

    def _is_uncached(self, session_id: str) -> bool:
        return session_id not in self._cache.sessions

    async def _act_on_deadlines(self, session_id: str) -> None:
        async with self._cache.holding(session_id) as live:
            await live.catch_up()
            # Check again, because the read above may have waited through an outage.
            if not self.heartbeat.had_outage:
                await self._settle_absence(live)
                await live.act(agreement_transitions.expire_agreements)
                await live.act(clock_transitions.warn_of_low_time)
                await live.act(clock_transitions.expire_clock)
            self._bots.wake(live)

    async def _settle_absence(self, live: LiveSession) -> None:
        if live.state.agreements.is_absence_due(time.time()):
            seats = await in_thread(presence.seats_elsewhere, self.heartbeat.worker_id, live.id)
            connected = seats | live.audience.here.seats
            await live.act(partial(agreement_transitions.settle_absence, connected=connected))

    def _start_periodic_tasks(self) -> None:
        now = time.monotonic()
        for task, started_at in self._last_started.items():
            if now - started_at >= task.interval_seconds and not self.heartbeat.had_outage:
                self._last_started[task] = now
                self._tasks.start(task, in_thread(task.function))

    async def _reload_stale_sessions(self) -> None:
        sessions = self._cache.sessions
        if not sessions:
            return
        slow_ids = [key for key, live in sessions.items() if live.state.terms.is_slow]
        stored, total_downtime = await in_thread(_revisions_and_downtime, slow_ids)
        for session_id, live in sessions.items():
            state = live.state
            is_behind = stored.get(session_id, state.revision + 1) > state.revision
            is_owed_time = state.terms.is_slow and state.snapshot.downtime < total_downtime
            if (is_behind or is_owed_time) and not state.has_ended:
                self.catch_up(session_id)

    async def _share_presence(self) -> None:
        """Store who is connected to this worker, and read who is connected to the others."""
        sessions, worker_id = self._cache.sessions, self.heartbeat.worker_id
        changed, self.presence_changed = self.presence_changed, set()
        here = {
            key: sessions[key].audience.here if key in sessions else Presence() for key in changed
        }
        try:
            if here:
                await in_thread(presence.save, worker_id, here)
        except Error:
            self.presence_changed |= changed
            raise
        by_worker = {}
        if self.heartbeat.has_peers and sessions:
            by_worker = await in_thread(presence.elsewhere, worker_id)
        self._peers.renew(by_worker)
        elsewhere: dict[str, Presence] = {}
        for (session_id, _), there in by_worker.items():
            elsewhere[session_id] = there.plus(elsewhere.get(session_id, Presence()))
        for session_id, live in sessions.items():
            live.audience.set_elsewhere(elsewhere.get(session_id, Presence()))


def _revisions_and_downtime(slow_ids: list[str]) -> tuple[dict[str, int], float]:
    """Read the revisions of all running live sessions, and of these slow ones."""
    live = GameSession.objects.live().filter(status=Status.PLAYING)
    slow = GameSession.objects.filter(pk__in=slow_ids)
    revisions = dict([*live.values_list("pk", "revision"), *slow.values_list("pk", "revision")])
    return revisions, downtime.total() if slow_ids else 0
