"""Keeps track of a server's background asyncio tasks."""

import asyncio
import logging
from collections.abc import Coroutine, Hashable
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import Error

from accounts.refusal import Refusal

logger = logging.getLogger(__name__)


class Tasks:
    """Background tasks, at most one per key. The scheduler tries again whatever fails here."""

    def __init__(self) -> None:
        self._running: dict[Hashable, asyncio.Task[None]] = {}

    def start(self, key: Hashable, work: Coroutine[Any, Any, None]) -> None:
        if key in self._running:
            work.close()
            return
        task = self._running[key] = asyncio.create_task(work)
        task.add_done_callback(lambda _: self._finished(key))

    async def stop(self) -> None:
        for task in self._running.values():
            task.cancel()
        await asyncio.gather(*self._running.values(), return_exceptions=True)

    def _finished(self, key: Hashable) -> None:
        task = self._running.pop(key)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, Refusal | Error | ObjectDoesNotExist):
            logger.error("Background task %s failed.", key, exc_info=error)
