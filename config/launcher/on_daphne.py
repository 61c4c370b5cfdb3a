"""Runs a site on daphne."""

import asyncio
from typing import Any

# Importing daphne.server installs the asyncio reactor, so it must come before Twisted's.
from daphne.server import Server, twisted_loop
from twisted.internet import reactor as installed_reactor

from config.launcher.site import MAX_SOCKET_MESSAGE, Site

reactor: Any = installed_reactor


def run(site: Site) -> None:
    def accept() -> None:
        reactor.adoptStreamPort(site.listener.fileno(), site.listener.family, server.http_factory)
        site.listener.close()
        reactor.callWhenRunning(site.announce)

    server = Server(
        site.application,
        endpoints=["required, but replaced below"],
        ready_callable=accept,
        websocket_max_message_size=MAX_SOCKET_MESSAGE,
        websocket_max_frame_size=MAX_SOCKET_MESSAGE,
    )
    # daphne's own way to adopt a socket assumes IPv4.
    server.endpoints = []
    # daphne sends no lifespan events, so its loop is borrowed before and after it runs.
    asyncio.set_event_loop(twisted_loop)
    twisted_loop.run_until_complete(site.start())
    try:
        server.run()
    finally:
        twisted_loop.run_until_complete(site.stop())
