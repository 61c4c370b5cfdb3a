"""Works through the sessions whose deadlines have passed, a few at a time."""

from collections import deque
from collections.abc import Awaitable, Callable, Iterable

from gameservers.tasks import Tasks


class OverdueQueue:
    """Thousands of deadlines can pass in one moment, as they do after a restart.

    A task for each would fill the database threads and the writer's queue, and every player's move
    and every heartbeat would wait behind them.
    """

    def __init__(self, tend: Callable[[str], Awaitable[None]], tasks: Tasks, at_once: int) -> None:
        self._tend = tend
        self._tasks = tasks
        self._at_once = at_once
        self._waiting: deque[str] = deque()
        self._in_hand: set[str] = set()

    def replace(self, session_ids: Iterable[str]) -> None:
        """Take the latest list of what is overdue, in the order in which to tend it."""
        self._waiting = deque(key for key in session_ids if key not in self._in_hand)
        self._start_more()

    def _start_more(self) -> None:
        while self._waiting and len(self._in_hand) < self._at_once:
            session_id = self._waiting.popleft()
            self._in_hand.add(session_id)
            self._tasks.start(object(), self._take(session_id))

    async def _take(self, session_id: str) -> None:
        try:
            await self._tend(session_id)
        finally:
            self._in_hand.remove(session_id)
        self._start_more()
