"""What happens between SIGTERM and a server's own shutdown."""

import asyncio
from collections.abc import Callable

from config.server.site import Site
from gameservers.live.runtime import runtime

REQUEST_DRAIN_TIMEOUT_SECONDS = 5
"""How long the HTTP requests that are under way get to finish, once the sockets are closed."""


async def drain(site: Site, stop_listening: Callable[[], object]) -> None:
    runtime.ready = False
    await asyncio.sleep(site.notice_seconds)
    stop_listening()
    await runtime.drain()
