"""Runs a site on uvicorn, which comes with the extra `fast`."""

import asyncio
from contextlib import suppress

import uvicorn

from config.launcher.address import BACKLOG
from config.launcher.site import MAX_SOCKET_MESSAGE, Site


def run(site: Site) -> None:
    config = uvicorn.Config(
        site.application,
        interface="asgi3",
        lifespan="off",
        backlog=BACKLOG,
        ws="websockets-sansio",
        ws_max_size=MAX_SOCKET_MESSAGE,
        # A compressor costs each socket far more memory than it saves on frames this small.
        ws_per_message_deflate=False,
        proxy_headers=False,
        timeout_graceful_shutdown=5,
        log_config=None,
        access_log=False,
    )
    with asyncio.Runner(loop_factory=config.get_loop_factory()) as runner:
        loop = runner.get_loop()
        loop.run_until_complete(site.start())
        try:
            site.announce()
            # Once it has shut down, uvicorn raises again the signal that stopped it.
            with suppress(KeyboardInterrupt):
                loop.run_until_complete(uvicorn.Server(config).serve([site.listener]))
        finally:
            loop.run_until_complete(site.stop())
