"""Group commit: one thread saves all waiting changes in one transaction, and so with one fsync."""

import asyncio
import logging
import threading
from queue import SimpleQueue

from django.db import InterfaceError, OperationalError

from gameservers.live import store
from gameservers.threads import with_connection

logger = logging.getLogger(__name__)

MAX_GROUP = 500

Waiting = tuple[store.Change, "asyncio.Future[None]"]


class Writer:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._queue: SimpleQueue[Waiting | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def commit(self, change: store.Change) -> "asyncio.Future[None]":
        """Resolves once the change is on disk, or fails with `LostRace` or the database's error."""
        future = self._loop.create_future()
        self._queue.put((change, future))
        return future

    async def stop(self) -> None:
        """Commit what is waiting, and end the thread."""
        self._queue.put(None)
        await asyncio.to_thread(self._thread.join)

    def _run(self) -> None:
        while True:
            taken = [self._queue.get()]
            while len(taken) < MAX_GROUP and not self._queue.empty():
                taken.append(self._queue.get())
            if group := [waiting for waiting in taken if waiting is not None]:
                errors = _save([change for change, _ in group])
                self._loop.call_soon_threadsafe(_settle, group, errors)
            if len(group) < len(taken):
                return


def _save(changes: list[store.Change]) -> list[Exception | None]:
    """Each change's error, or None where it was committed."""
    try:
        with_connection(store.save, changes)
    except (OperationalError, InterfaceError) as error:
        logger.warning("The database took none of %d changes: %s", len(changes), error)
        return [error] * len(changes)
    except Exception as error:
        if len(changes) == 1:
            return [error]
        # One bad change must fail alone.
        middle = len(changes) // 2
        return _save(changes[:middle]) + _save(changes[middle:])
    return [None] * len(changes)


def _settle(group: list[Waiting], errors: list[Exception | None]) -> None:
    for (_, future), error in zip(group, errors, strict=True):
        if future.cancelled():
            continue
        if error is None:
            future.set_result(None)
        else:
            future.set_exception(error)
