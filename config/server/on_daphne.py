"""Runs a site on daphne."""

import asyncio
from typing import Any

from daphne.http_protocol import HTTPFactory

# Importing daphne.server installs the asyncio reactor, so it must come before Twisted's.
from daphne.server import Server, twisted_loop
from twisted.internet import reactor as installed_reactor
from twisted.internet.defer import Deferred

from config.server.connections.reply_limits import limit_replies
from config.server.connections.request_limits import doorway
from config.server.connections.request_timeouts import GUARD
from config.server.connections.websocket_frames import MAX_SOCKET_MESSAGE
from config.server.daphne_protocols import BoundedRequest, BoundedSocket, GuardedChannel
from config.server.draining import REQUEST_SECONDS, drain
from config.server.site import Site
from gameservers.live.socket import WIRE

reactor: Any = installed_reactor

# A classic socket waits for a commit before it is accepted.
OPENING_SECONDS = 20
# An unanswered close ends in a reset, and a client that is behind may never read the reason.
# autobahn's own single second is rounded down, to as little as nothing.
CLOSING_SECONDS = 6


class BoundedFactory(HTTPFactory):  # type: ignore[misc]
    protocol = GuardedChannel

    def buildProtocol(self, address: Any) -> Any:
        channel = super().buildProtocol(address)
        channel.requestFactory = BoundedRequest
        return channel


class WiredServer(Server):  # type: ignore[misc]
    site: Site
    port: Any

    def kill_all_applications(self) -> Any:
        """The reactor runs on until what this returns has fired."""
        kill = super().kill_all_applications
        return Deferred.fromFuture(twisted_loop.create_task(self._drain())).addCallback(
            lambda _: kill()
        )

    async def _drain(self) -> None:
        await drain(self.site, self.port.stopListening)
        if requests := [
            details["application_instance"]
            for protocol, details in self.connections.items()
            if "application_instance" in details and isinstance(protocol, BoundedRequest)
        ]:
            await asyncio.wait(requests, timeout=REQUEST_SECONDS)
        # Twisted writes the last replies on a later turn of the loop.
        await asyncio.sleep(0.05)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if isinstance(protocol, BoundedSocket):
            scope["extensions"] = {WIRE: protocol}
        else:
            scope["extensions"] = {GUARD: protocol.channel.guard}
        return super().create_application(protocol, scope)


def run(site: Site) -> None:
    def accept() -> None:
        server.ws_factory.protocol = BoundedSocket
        server.ws_factory.closeHandshakeTimeout = CLOSING_SECONDS
        factory = BoundedFactory(server)
        server.port = reactor.adoptStreamPort(site.listener.fileno(), site.listener.family, factory)
        site.listener.close()
        reactor.callWhenRunning(site.announce)

    server = WiredServer(
        limit_replies(doorway(site.application)),
        endpoints=["required, but replaced below"],
        ready_callable=accept,
        websocket_handshake_timeout=OPENING_SECONDS,
        websocket_max_message_size=MAX_SOCKET_MESSAGE,
        websocket_max_frame_size=MAX_SOCKET_MESSAGE,
    )
    # daphne's own way to adopt a socket assumes IPv4.
    server.endpoints, server.site = [], site
    # daphne sends no lifespan events, so its loop is borrowed before and after it runs.
    asyncio.set_event_loop(twisted_loop)
    twisted_loop.run_until_complete(site.start())
    try:
        server.run()
    finally:
        twisted_loop.run_until_complete(site.stop())
