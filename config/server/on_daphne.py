"""Runs a site on daphne, with the limits that daphne lacks: it buffers whatever a client sends.

All code that depends on the classes inside daphne, Twisted and autobahn is in this module.
"""

import asyncio
import re
import time
from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest

# Importing daphne.server installs the asyncio reactor, so it must come before Twisted's.
from daphne.server import Server, twisted_loop
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import reactor as installed_reactor
from twisted.internet.defer import Deferred
from twisted.web.http import HTTPChannel

from config.server.connections import request_limits
from config.server.connections.reply_limits import limit_replies
from config.server.connections.request_limits import limit_requests
from config.server.connections.request_timeouts import GUARD, Guard
from config.server.connections.websocket_frames import (
    KERNEL_BUFFER_BYTES,
    MAX_SOCKET_MESSAGE_BYTES,
    MAX_UNREAD_MESSAGES,
    MAX_UNSENT_BYTES,
    FastFrameReader,
    bound_kernel_buffer,
    text_frame,
)
from config.server.draining import REQUEST_DRAIN_TIMEOUT_SECONDS, drain
from config.server.site import Site
from gameservers.live.socket import WIRE

reactor: Any = installed_reactor

# A classic socket waits for a commit before it is accepted.
HANDSHAKE_TIMEOUT_SECONDS = 20
# If a close is not answered, the connection is reset, and a slow client may never read the reason.
# autobahn's default of one second is rounded down, sometimes to nothing.
CLOSE_HANDSHAKE_TIMEOUT_SECONDS = 6
# How long a refused upload may go on, so that its sender gets to read the refusal.
REFUSED_UPLOAD_TIMEOUT_SECONDS = 5
REQUEST_LINE = re.compile(rb"[A-Z]+ (\S+) HTTP/")


class SendBuffer:
    """Writes to a socket at once where it can, and counts the bytes that have to wait.

    Twisted's own buffer costs a turn of the loop and three system calls for each write, and does
    not tell its size. So the waiting bytes are kept here, and Twisted pulls them as its producer.
    """

    def __init__(self, transport: Any) -> None:
        self._transport = transport
        self._waiting = bytearray()
        self._handed_over = 0
        # An earlier HTTP reply may still be in Twisted's buffer, and must not be overtaken.
        self._may_write_directly = False

    def __len__(self) -> int:
        return len(self._waiting) + self._handed_over

    def write(self, data: bytes) -> None:
        if self._may_write_directly:
            sent = self._transport.writeSomeData(data)
            # Anything but a count is a lost connection, which the next read reports.
            if not isinstance(sent, int) or sent == len(data):
                return
            data, self._may_write_directly = data[sent:], False
        self._waiting += data
        if not self._handed_over:
            self._transport.registerProducer(self, streaming=False)

    def resumeProducing(self) -> None:
        """Twisted calls this when the producer is registered, and whenever it has sent all."""
        chunk = bytes(self._waiting[:KERNEL_BUFFER_BYTES])
        del self._waiting[:KERNEL_BUFFER_BYTES]
        self._handed_over = len(chunk)
        if chunk:
            self._transport.write(chunk)
        else:
            self._transport.unregisterProducer()
            self._may_write_directly = True

    def stopProducing(self) -> None:
        self._waiting.clear()


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """A WebSocket that limits both its unread messages and its unsent bytes."""

    # autobahn would copy these settings itself, and format them all for a log that is off.
    CONFIG_ATTRS = ()
    _paused = False
    _fast_reader: FastFrameReader | None = None

    def connectionMade(self) -> None:
        for name in WebSocketProtocol.CONFIG_ATTRS:
            setattr(self, name, getattr(self, name, getattr(self.factory, name)))
        # The HTTP channel that began this connection is still registered as its producer.
        self.transport.unregisterProducer()
        self._unsent = SendBuffer(self.transport)
        super().connectionMade()

    def onOpen(self) -> None:
        # If bytes came before the handshake ended, the position of the next frame is unknown.
        if not self.data:
            self._fast_reader = FastFrameReader()
        # The reactor wraps each read in a logging context, which costs a tenth of a move.
        twisted_loop.add_reader(self.transport.fileno(), self._read, self.transport)

    def _read(self, transport: Any) -> None:
        try:
            is_lost = transport.doRead()
        except Exception:
            transport.abortConnection()
            raise
        if is_lost:
            # The reactor's own reader then finds the end of the connection, and closes it.
            transport.stopReading()
            transport.startReading()

    def dataReceived(self, data: bytes) -> None:
        text = self._fast_reader.text_of(data) if self._fast_reader else None
        if text is None or self.state != self.STATE_OPEN:
            super().dataReceived(data)
            return
        self.last_ping = time.time()
        self.application_queue.put_nowait({"type": "websocket.receive", "text": text})
        self._pause_if_unread()

    def send_text(self, text: str) -> None:
        if self.state == self.STATE_OPEN:
            self.sendData(text_frame(text))

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        """Everything that autobahn sends comes through here, so it all stays in order."""
        if self.transport.connected:
            self._unsent.write(data)
            if len(self._unsent) > MAX_UNSENT_BYTES:
                self.dropConnection(abort=True)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        self._pause_if_unread()

    def _pause_if_unread(self) -> None:
        if not self._paused and self.application_queue.qsize() > MAX_UNREAD_MESSAGES:
            self._paused = True
            self.transport.pauseProducing()
            self._resume_once_read()

    def _resume_once_read(self) -> None:
        if self.state == self.STATE_OPEN and self.application_queue.qsize():
            self.factory.reactor.callLater(0.01, self._resume_once_read)
        else:
            self._paused = False
            self.transport.resumeProducing()


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Refuses an oversized body as it arrives.

    daphne would otherwise write all of it to disk first.
    """

    _refused = False

    def __init__(self, *args: Any) -> None:
        # Twisted would parse a posted form on the event loop, and daphne never uses the result.
        super().__init__(*args, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        self.channel.guard.headers_received()
        # daphne would strip this header's value from the path, after a proxy has checked the path.
        self.requestHeaders.removeHeader(b"daphne-root-path")
        self._room = request_limits.max_body_bytes(self.channel.request_path)
        if (length or 0) > self._room:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self.channel.guard.body_received(len(data))
        self._room -= len(data)
        if self._room < 0:
            self._refuse()
        if not self._refused:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: Any) -> None:
        if self._refused:
            self.channel.transport.loseConnection()
        else:
            super().requestReceived(*request_line)

    def _refuse(self) -> None:
        if not self._refused:
            self._refused, transport = True, self.channel.transport
            headers = b"".join(
                b"%s: %s\r\n" % header for header in request_limits.TOO_LARGE_HEADERS
            )
            transport.write(
                b"HTTP/1.1 413 Too Large\r\n%s\r\n%s" % (headers, request_limits.TOO_LARGE)
            )
            transport.reactor.callLater(REFUSED_UPLOAD_TIMEOUT_SECONDS, transport.abortConnection)
            self.channel.guard.reply_started()


class GuardedChannel(HTTPChannel):
    """An HTTP connection that reports to a guard."""

    transport: Any
    request_path = ""
    """Twisted tells a request its path only after the body, which is too late to refuse it."""

    def connectionMade(self) -> None:
        # The guard's deadline replaces Twisted's, which begins again with every byte.
        self.timeOut = None
        super().connectionMade()  # type: ignore[no-untyped-call]
        bound_kernel_buffer(self.transport.getHandle())
        self.guard = Guard(self.write, self.loseConnection, self.transport.abortConnection)

    def dataReceived(self, data: bytes) -> None:
        self.guard.count_received(len(data))
        super().dataReceived(data)  # type: ignore[no-untyped-call]
        if isinstance(self.transport.protocol, WebSocketProtocol):
            self.guard.stop()
        self.guard.check_received()

    def lineReceived(self, line: bytes) -> None:
        if request_line := REQUEST_LINE.match(line):
            self.request_path = request_line[1].decode("latin-1")
        super().lineReceived(line)  # type: ignore[no-untyped-call]

    def pauseProducing(self) -> None:
        super().pauseProducing()  # type: ignore[no-untyped-call]
        self.guard.pause_writing()

    def resumeProducing(self) -> None:
        super().resumeProducing()  # type: ignore[no-untyped-call]
        self.guard.resume_writing()

    def connectionLost(self, reason: Any = None) -> None:
        super().connectionLost(reason)  # type: ignore[no-untyped-call]
        self.guard.stop()


class BoundedFactory(HTTPFactory):  # type: ignore[misc]
    protocol = GuardedChannel

    def buildProtocol(self, address: Any) -> Any:
        channel = super().buildProtocol(address)
        channel.requestFactory = BoundedRequest
        return channel


class DrainingServer(Server):  # type: ignore[misc]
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
            await asyncio.wait(requests, timeout=REQUEST_DRAIN_TIMEOUT_SECONDS)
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
        server.ws_factory.closeHandshakeTimeout = CLOSE_HANDSHAKE_TIMEOUT_SECONDS
        factory = BoundedFactory(server)
        server.port = reactor.adoptStreamPort(site.listener.fileno(), site.listener.family, factory)
        site.listener.close()
        reactor.callWhenRunning(site.announce)

    server = DrainingServer(
        limit_replies(limit_requests(site.application)),
        endpoints=["required, but replaced below"],
        ready_callable=accept,
        websocket_handshake_timeout=HANDSHAKE_TIMEOUT_SECONDS,
        websocket_max_message_size=MAX_SOCKET_MESSAGE_BYTES,
        websocket_max_frame_size=MAX_SOCKET_MESSAGE_BYTES,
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
