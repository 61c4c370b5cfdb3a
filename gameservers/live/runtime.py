"""The live side of one server process. The launcher starts and stops it."""

import asyncio
import logging
from collections.abc import Mapping

from gameservers import bus
from gameservers.live import dismissals, socket
from gameservers.live.admission import BuiltInGate, Gate
from gameservers.live.audience import Viewer
from gameservers.live.bots import Bots
from gameservers.live.followed import Followed
from gameservers.live.scheduler import Scheduler
from gameservers.live.session import LiveSession
from gameservers.live.tasks import Tasks
from gameservers.live.writer import Writer

logger = logging.getLogger(__name__)


class Runtime:
    ready = False

    async def start(self, gate: Gate | None = None) -> None:
        """Get ready for players, which includes giving back the time since the last stop."""
        bus.attach(asyncio.get_running_loop())
        self.gate = gate or BuiltInGate()
        self.tasks = Tasks()
        self._writer = Writer()
        self.followed = Followed(self._writer, self._committed)
        self._bots = Bots(self.followed, self.tasks)
        self._scheduler = Scheduler(self.followed, self._bots, self.tasks)
        self._unsubscribe = bus.subscribe(bus.REVISIONS, self._scheduler.catch_up)
        await self._scheduler.beat()
        self.tasks.start("scheduler", self._scheduler.run())
        if gate is None:
            self.tasks.start("dismissals", dismissals.keep_watch(self.dismiss))
        self.worker_id = self._scheduler.heartbeat.worker_id
        self.ready = True
        logger.info("Worker %s has started.", self.worker_id)

    async def stop(self) -> None:
        """Finish the commits under way. The heartbeat stays behind, to date the outage."""
        if not self.ready:
            return
        self.ready = False
        self._unsubscribe()
        await self.tasks.stop()
        self._bots.stop()
        await self._writer.stop()
        bus.attach(None)
        logger.info("Worker %s has stopped.", self.worker_id)

    def arrived(self, live: LiveSession) -> None:
        """Note that a viewer was admitted to a session that it holds."""
        self._scheduler.attendance_changed.add(live.id)

    async def dismiss(self, reasons: Mapping[int, str]) -> None:
        """Close every socket of these users, telling each why."""
        for user_id, why in reasons.items():
            for open_socket in socket.sockets_of(user_id):
                await open_socket.dismiss(why)

    def leave(self, live: LiveSession, viewer: Viewer) -> None:
        """Stop sending to a viewer, and let go of its session."""
        live.audience.remove(viewer)
        self._scheduler.attendance_changed.add(live.id)
        self.followed.release(live)

    def _committed(self, live: LiveSession) -> None:
        self._bots.wake(live)


runtime = Runtime()
