"""The sweep behind live play: it acts on deadlines and repairs whatever a lost hint left behind."""

import asyncio
import itertools
import logging
import time
from functools import partial

from django.conf import settings
from django.db import Error

from gameservers.cleanup import service
from gameservers.cleanup.notices import ExpiryNotices
from gameservers.database_health import database_health
from gameservers.live.audience import Presence
from gameservers.live.bots import Bots
from gameservers.live.deadlines import OverdueQueue
from gameservers.live.peers import Peers
from gameservers.live.session import LiveSession
from gameservers.live.session_cache import Followed
from gameservers.models import GameSession, Status
from gameservers.registry import external_sessions
from gameservers.sessions import agreement_transitions, transitions
from gameservers.tasks import Tasks
from gameservers.threads import drop_dead_connections, in_thread
from gameservers.workers import metrics, presence
from gameservers.workers.heartbeat import BEAT_SECONDS, Heartbeat

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.25
TICKS_PER_BEAT = round(BEAT_SECONDS / TICK_SECONDS)
TICKS_PER_CATCH_UP = 2 * TICKS_PER_BEAT
OVERDUE_AT_ONCE = 8


class Scheduler:
    def __init__(
        self, heartbeat: Heartbeat, followed: Followed, bots: Bots, peers: Peers, tasks: Tasks
    ) -> None:
        self.heartbeat = heartbeat
        self._peers = peers
        self.attendance_changed: set[str] = set()
        self._followed = followed
        self._bots = bots
        self._tasks = tasks
        self._expiry_notices = ExpiryNotices()
        self._overdue = OverdueQueue(self._tend, tasks, OVERDUE_AT_ONCE)

    async def run(self) -> None:
        self._tasks.start("clean-up", service.keep_running())
        for tick in itertools.count(1):
            due_at = time.monotonic() + TICK_SECONDS
            await asyncio.sleep(TICK_SECONDS)
            try:
                # No deadline is acted on until the time of an outage has been given back.
                if tick % TICKS_PER_BEAT == 0 or self.heartbeat.is_in_doubt:
                    await self.beat()
                due = await in_thread(self.heartbeat.due_sessions)
                # Tables where somebody is waiting come before those that nobody follows.
                self._overdue.replace(sorted(due, key=self._is_unfollowed))
                metrics.scheduler_lag.observe(max(0, time.monotonic() - due_at))
                if tick % TICKS_PER_CATCH_UP == 0:
                    await self._find_stragglers()
                    await in_thread(external_sessions.end_unreported)
                    if not settings.REDIS_URL:
                        await in_thread(self._expiry_notices.send)
            except Error as error:
                database_health.note_failed_sweep(error)
                self.heartbeat.missed = True
                await in_thread(drop_dead_connections)
            except Exception:
                logger.exception("The scheduler's sweep failed.")

    async def beat(self) -> None:
        if await in_thread(self.heartbeat.beat):
            self.attendance_changed.update(self._followed.sessions)
        database_health.note_heartbeat()
        await self._share_attendance()

    def catch_up(self, session_id: str) -> None:
        if live := self._followed.sessions.get(session_id):
            # A key of its own each time: a catch-up that is under way may have read too early.
            self._tasks.start(object(), live.catch_up())

    def _is_unfollowed(self, session_id: str) -> bool:
        return session_id not in self._followed.sessions

    async def _tend(self, session_id: str) -> None:
        async with self._followed.holding(session_id) as live:
            await live.catch_up()
            # Reading the session may have waited out an outage.
            if not self.heartbeat.is_in_doubt:
                await self._settle_absence(live)
                await live.act(agreement_transitions.keep_time)
                await live.act(transitions.run_out_clock)
            self._bots.wake(live)

    async def _settle_absence(self, live: LiveSession) -> None:
        if live.state.agreed.is_absence_due(time.time()):
            seats = await in_thread(presence.seats_elsewhere, self.heartbeat.worker_id, live.id)
            connected = seats | live.audience.here.seats
            await live.act(partial(agreement_transitions.settle_absence, connected=connected))

    async def _find_stragglers(self) -> None:
        sessions = self._followed.sessions
        if not sessions:
            return
        stored = await in_thread(_revisions)
        for session_id, live in sessions.items():
            state = live.state
            if not state.has_ended and stored.get(session_id, state.revision + 1) > state.revision:
                self.catch_up(session_id)

    async def _share_attendance(self) -> None:
        sessions, worker_id = self._followed.sessions, self.heartbeat.worker_id
        changed, self.attendance_changed = self.attendance_changed, set()
        here = {
            key: sessions[key].audience.here if key in sessions else Presence() for key in changed
        }
        try:
            if here:
                await in_thread(presence.save, worker_id, here)
        except Error:
            self.attendance_changed |= changed
            raise
        attending = {}
        if self.heartbeat.has_company and sessions:
            attending = await in_thread(presence.elsewhere, worker_id)
        self._peers.renew(attending)
        elsewhere: dict[str, Presence] = {}
        for (session_id, _), there in attending.items():
            elsewhere[session_id] = there.plus(elsewhere.get(session_id, Presence()))
        for session_id, live in sessions.items():
            live.audience.set_elsewhere(elsewhere.get(session_id, Presence()))


def _revisions() -> dict[str, int]:
    return dict(GameSession.objects.filter(status=Status.PLAYING).values_list("pk", "revision"))
