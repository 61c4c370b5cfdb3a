"""Starts and stops everything that live play needs in one server process."""

import asyncio
import logging
from contextlib import suppress

from django.db import Error

from games.engine import UnknownGame, all_games
from gameservers.jobs.runner import JobRunner
from gameservers.live import revocations, socket
from gameservers.live.admission import BuiltInGate, Gate
from gameservers.live.audience import Viewer
from gameservers.live.bots import Bots
from gameservers.live.peers import Peers
from gameservers.live.scheduler import Scheduler
from gameservers.live.session import LiveSession
from gameservers.live.session_cache import SessionCache
from gameservers.live.writer import Writer
from gameservers.models import GameSession
from gameservers.sessions import outages, store, transitions
from gameservers.tasks import Tasks
from gameservers.threads import in_thread
from gameservers.workers import bus
from gameservers.workers.heartbeat import Heartbeat

logger = logging.getLogger(__name__)

# Each stage of draining gives up after this long, in case the database is unreachable.
DRAIN_STAGE_TIMEOUT_SECONDS = 3


class Runtime:
    ready = False
    """Whether /healthz tells a load balancer to send new players here."""
    _is_started = False

    async def start(self, gate: Gate | None = None) -> None:
        """Start up, which includes giving running games back the time since the last stop."""
        heartbeat = Heartbeat(outages.give_back_time)
        self.worker_id = heartbeat.worker_id
        bus.attach(self.worker_id)
        self.gate = gate or BuiltInGate()
        self.tasks = Tasks()
        self._writer = Writer()
        self.cache = SessionCache(self._writer, self._committed)
        self._bots = Bots(self.cache, self.tasks)
        self._peers = Peers(self.worker_id, self.cache, self.tasks)
        self._scheduler = Scheduler(heartbeat, self.cache, self._bots, self._peers, self.tasks)
        self._unsubscribe = bus.subscribe(bus.REVISIONS, self._scheduler.catch_up)
        await self._scheduler.beat()
        await in_thread(_resume_reinstalled_games)
        self.tasks.start("scheduler", self._scheduler.run())
        if gate is None:
            self.tasks.start("dismissals", revocations.keep_checking())
            self.tasks.start("jobs", JobRunner().run())
        self.ready = self._is_started = True
        logger.info("Worker %s has started.", self.worker_id)

    async def drain(self) -> None:
        """Answer the moves under way, and then close every socket so that its client reconnects."""
        socket.Socket.accepts_messages = False
        # The heartbeat stops here, so the players get back all the time from now on.
        await self.tasks.stop()
        sessions = list(self.cache.sessions.values())
        with suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_STAGE_TIMEOUT_SECONDS):
                for live in sessions:
                    await live.settled()
        for open_socket in socket.every_socket():
            open_socket.close(socket.CLOSE_DRAINING)
        with suppress(TimeoutError, Error):
            async with asyncio.timeout(DRAIN_STAGE_TIMEOUT_SECONDS):
                await in_thread(self._scheduler.heartbeat.leave, [live.id for live in sessions])

    async def stop(self) -> None:
        """Finish the commits under way. The worker's row stays, to mark when the outage began."""
        if not self._is_started:
            return
        self.ready = self._is_started = False
        self._unsubscribe()
        self._peers.stop()
        await self.tasks.stop()
        self._bots.stop()
        await self._writer.stop()
        await bus.detach()
        logger.info("Worker %s has stopped.", self.worker_id)

    def arrived(self, live: LiveSession) -> None:
        """Record that a viewer has been admitted to a cached session."""
        self._peers.arrived(live)
        self._scheduler.presence_changed.add(live.id)

    def leave(self, live: LiveSession, viewer: Viewer) -> None:
        """Stop sending to a viewer, and release its session from the cache."""
        live.audience.remove(viewer)
        self._scheduler.presence_changed.add(live.id)
        self.cache.release(live)

    def _committed(self, live: LiveSession) -> None:
        self._peers.committed(live)
        self._bots.wake(live)


def _resume_reinstalled_games() -> None:
    """Resume the sessions that were set aside because their game was not installed."""
    waiting = GameSession.objects.set_aside().filter(
        game__in=list(all_games()), failure__endswith=UnknownGame.__name__
    )
    for session_id in list(waiting.values_list("pk", flat=True)):
        store.apply(session_id, transitions.recover)


runtime = Runtime()
