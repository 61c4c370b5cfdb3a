"""`parlour`, broken on purpose: it acknowledges a move first and commits it a moment later.

The checker must catch this. Only `--careless` runs it; the product has no such switch.
"""

import asyncio
import os
from collections import deque
from importlib import import_module
from typing import Any

import django

from config import cli

LATE_SECONDS = 0.4


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    writer = import_module("gameservers.live.writer").Writer
    commit, stop = writer.commit, writer.stop
    held: deque[tuple[float, Any]] = deque()

    def acknowledge_first(self: Any, change: Any) -> "asyncio.Future[None]":
        loop = asyncio.get_running_loop()
        # Not by a timer, or a kill that came in a lull would find nothing to lose.
        while held and held[0][0] < loop.time():
            commit(self, held.popleft()[1])
        held.append((loop.time() + LATE_SECONDS, change))
        acknowledged = loop.create_future()
        acknowledged.set_result(None)
        return acknowledged

    async def stop_when_committed(self: Any) -> None:
        while held:
            commit(self, held.popleft()[1])
        await stop(self)

    writer.commit, writer.stop = acknowledge_first, stop_when_committed
    cli.main()


if __name__ == "__main__":
    main()
