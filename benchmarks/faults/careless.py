"""`parlour`, broken on purpose: it acknowledges a move first and commits it a moment later.

The checker must catch this. Only `--careless` runs it; the product has no such switch.
"""

import asyncio
import os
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

    def acknowledge_first(self: Any, change: Any) -> "asyncio.Future[None]":
        loop = asyncio.get_running_loop()
        loop.call_later(LATE_SECONDS, commit, self, change)
        acknowledged = loop.create_future()
        acknowledged.set_result(None)
        return acknowledged

    async def stop_when_committed(self: Any) -> None:
        await asyncio.sleep(LATE_SECONDS)
        await stop(self)

    writer.commit, writer.stop = acknowledge_first, stop_when_committed
    cli.main()


if __name__ == "__main__":
    main()
