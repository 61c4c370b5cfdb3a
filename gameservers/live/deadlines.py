"""Finds the sessions whose deadline has passed, and works through them a few at a time."""

import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterable

from gameservers.models import Attendance, GameSession, Status
from gameservers.sessions import downtime
from gameservers.tasks import Tasks
from gameservers.workers.heartbeat import Heartbeat

# Any more are found by a later sweep.
MAX_SLOW_PER_SWEEP = 200


def overdue_sessions(heartbeat: Heartbeat) -> list[str]:
    """Return the sessions whose deadline has passed, unless an outage may still move it."""
    playing = GameSession.objects.live().filter(status=Status.PLAYING)
    until = min(time.time(), heartbeat.trusted_until)
    due = dict(playing.filter(due_at__lte=until).order_by("due_at").values_list("pk", "due_at"))
    if due and heartbeat.has_peers:
        # The worker that a player is connected to must first show that it was up at the deadline.
        elsewhere = Attendance.objects.filter(session__in=due).exclude(worker=heartbeat.worker_id)
        for session_id, beat_at in elsewhere.values_list("session", "worker__beat_at"):
            if beat_at < (due.get(session_id) or 0):
                del due[session_id]
    slow = GameSession.objects.filter(slow_due_at__lte=until - downtime.total())
    return [*due, *slow.order_by("slow_due_at").values_list("pk", flat=True)[:MAX_SLOW_PER_SWEEP]]


class OverdueQueue:
    """Limits how many overdue sessions are handled at once.

    After a restart, thousands of deadlines can pass together. A task for each would fill the
    database threads and the writer's queue, and moves and heartbeats would wait behind them.
    """

    def __init__(
        self, handle: Callable[[str], Awaitable[None]], tasks: Tasks, at_once: int
    ) -> None:
        self._handle = handle
        self._tasks = tasks
        self._at_once = at_once
        self._waiting: deque[str] = deque()
        self._in_progress: set[str] = set()

    def replace(self, session_ids: Iterable[str]) -> None:
        """Replace the waiting sessions with these, which are then handled in this order."""
        self._waiting = deque(key for key in session_ids if key not in self._in_progress)
        self._start_more()

    def _start_more(self) -> None:
        while self._waiting and len(self._in_progress) < self._at_once:
            session_id = self._waiting.popleft()
            self._in_progress.add(session_id)
            self._tasks.start(object(), self._run(session_id))

    async def _run(self, session_id: str) -> None:
        try:
            await self._handle(session_id)
        finally:
            self._in_progress.remove(session_id)
        self._start_more()
