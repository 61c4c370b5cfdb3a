"""Group commit: one thread saves all waiting changes in one transaction, and so with one fsync."""

import asyncio
import logging
import threading
import time
from queue import SimpleQueue

from django.db import InterfaceError, OperationalError, connection

from accounts import quick_queries
from gameservers.sessions import store
from gameservers.threads import with_connection
from gameservers.workers import metrics

logger = logging.getLogger(__name__)

MAX_GROUP = 500
# A commit costs as much CPU as several moves. Without this gap, a busy site with a fast disk would
# spend half of its CPU on commits of one move each. A quiet site never waits for it.
SECONDS_BETWEEN_GROUPS = 0.005
DEADLOCK = "40P01"

Waiting = tuple[store.Change, "asyncio.Future[None]"]


class Writer:
    """Commits one group of changes at a time, and gathers the next group meanwhile."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiting: list[Waiting] = []
        self._next_at = 0.0
        self._idle = asyncio.Event()
        self._idle.set()
        self._groups: SimpleQueue[list[Waiting]] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def commit(self, change: store.Change) -> "asyncio.Future[None]":
        """The future resolves once the change is on disk, or fails as `store.save` does."""
        future = self._loop.create_future()
        self._waiting.append((change, future))
        if self._idle.is_set():
            self._idle.clear()
            self._hand_over_soon()
        return future

    async def stop(self) -> None:
        """Commit what is waiting, and end the thread."""
        await self._idle.wait()
        self._groups.put([])
        await asyncio.to_thread(self._thread.join)

    def _hand_over_soon(self) -> None:
        # Wait at least one turn of the loop, so that other moves which have already arrived join
        # the group.
        self._loop.call_later(max(0, self._next_at - time.monotonic()), self._hand_over)

    def _hand_over(self) -> None:
        group, self._waiting = self._waiting[:MAX_GROUP], self._waiting[MAX_GROUP:]
        self._next_at = time.monotonic() + SECONDS_BETWEEN_GROUPS
        self._groups.put(group)

    def _run(self) -> None:
        while group := self._groups.get():
            began = time.perf_counter()
            errors = _save([change for change, _ in group])
            metrics.commit_seconds.observe(time.perf_counter() - began)
            metrics.commit_size.observe(len(group))
            self._loop.call_soon_threadsafe(self._saved, group, errors)

    def _saved(self, group: list[Waiting], errors: list[Exception | None]) -> None:
        _settle(group, errors)
        if self._waiting:
            self._hand_over_soon()
        else:
            self._idle.set()


def _save(changes: list[store.Change]) -> list[Exception | None]:
    """Each change's error, or None where it was committed."""
    try:
        with_connection(_save_when_free, changes)
    except (OperationalError, InterfaceError) as error:
        if getattr(error.__cause__, "sqlstate", None) == DEADLOCK:
            # PostgreSQL undid this transaction so that the other could finish.
            return _save(changes)
        logger.warning("The database confirmed none of %d changes: %s", len(changes), error)
        return [error] * len(changes)
    except Exception as error:
        if len(changes) == 1:
            return [error]
        # Split the group until the bad change is alone, so that it does not fail the others.
        middle = len(changes) // 2
        return _save(changes[:middle]) + _save(changes[middle:])
    return [None] * len(changes)


def _save_when_free(changes: list[store.Change]) -> None:
    """Save, and on SQLite try for the write lock every millisecond.

    SQLite's own wait sleeps for longer and longer, which would leave moves behind other writers.
    """
    if connection.vendor != "sqlite":
        return store.save(changes)
    quick_queries.execute("PRAGMA busy_timeout=1")
    give_up_at = time.monotonic() + connection.settings_dict["OPTIONS"]["timeout"]
    while True:
        try:
            return store.save(changes)
        except OperationalError as error:
            is_busy = getattr(error.__cause__, "sqlite_errorname", "").startswith("SQLITE_BUSY")
            if not is_busy or time.monotonic() > give_up_at:
                raise


def _settle(group: list[Waiting], errors: list[Exception | None]) -> None:
    for (_, future), error in zip(group, errors, strict=True):
        if future.cancelled():
            continue
        if error is None:
            future.set_result(None)
        else:
            future.set_exception(error)
