"""daphne's protocols, with the bounds that they lack. It buffers whatever a client sends."""

import time
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from twisted.web.http import HTTPChannel

from config.server.connections import request_limits
from config.server.connections.request_timeouts import Guard
from config.server.connections.websocket_frames import (
    MAX_UNREAD_MESSAGES,
    MAX_UNSENT_BYTES,
    Shortcut,
    bound_kernel_buffer,
    text_frame,
)

# How long a refused upload may go on, so that its sender gets to read the refusal.
LINGER_SECONDS = 5


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    _paused = False
    _shortcut: Shortcut | None = None

    def onOpen(self) -> None:
        # With bytes that came ahead of the handshake's end, nobody knows where a frame begins.
        if not self.data:
            self._shortcut = Shortcut()
        transport = self.transport
        # The HTTP channel that began this connection would otherwise be kept for all its life.
        transport.unregisterProducer()
        # The reactor wraps each read in a logging context, which costs a tenth of a move.
        reactor = transport.reactor
        reactor._asyncioEventloop.add_reader(
            transport.fileno(), reactor._readOrWrite, transport, True
        )

    def dataReceived(self, data: bytes) -> None:
        text = self._shortcut.text_of(data) if self._shortcut else None
        if text is None or self.state != self.STATE_OPEN:
            super().dataReceived(data)
            return
        self.last_ping = time.time()
        self.application_queue.put_nowait({"type": "websocket.receive", "text": text})
        self._pause_if_unread()

    def send_text(self, text: str) -> None:
        transport = self.transport
        if self.state != self.STATE_OPEN or not transport.connected:
            return
        frame = text_frame(text)
        if self._unsent():
            transport.write(frame)
            self._cut_off_if_behind()
        # Twisted would wait for the next turn of the loop, at the cost of three system calls.
        elif isinstance(sent := transport.writeSomeData(frame), int) and sent < len(frame):
            transport.write(frame[sent:])

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        self._pause_if_unread()

    def _pause_if_unread(self) -> None:
        if not self._paused and self.application_queue.qsize() > MAX_UNREAD_MESSAGES:
            self._paused = True
            self.transport.pauseProducing()
            self._resume_once_read()

    def onPing(self, payload: bytes) -> None:
        super().onPing(payload)
        self._cut_off_if_behind()

    def _resume_once_read(self) -> None:
        if self.state == self.STATE_OPEN and self.application_queue.qsize():
            self.factory.reactor.callLater(0.01, self._resume_once_read)
        else:
            self._paused = False
            self.transport.resumeProducing()

    def _unsent(self) -> int:
        transport = self.transport
        return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)

    def _cut_off_if_behind(self) -> None:
        if self._unsent() > MAX_UNSENT_BYTES:
            self.dropConnection(abort=True)


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Refuses a body as it arrives. The application would hear of it only once it was on disk."""

    _refused = False

    def __init__(self, *args: Any) -> None:
        # Twisted would parse a posted form on the event loop, and daphne never uses the result.
        super().__init__(*args, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        self.channel.guard.headers_received()
        # daphne would strip this header's value from the path, after a proxy has checked the path.
        self.requestHeaders.removeHeader(b"daphne-root-path")
        self._room = request_limits.largest_body(self.channel._path.decode("latin-1"))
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
            transport.reactor.callLater(LINGER_SECONDS, transport.abortConnection)
            self.channel.guard.reply_started()


class GuardedChannel(HTTPChannel):
    """An HTTP connection that reports to a guard."""

    transport: Any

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

    def pauseProducing(self) -> None:
        super().pauseProducing()  # type: ignore[no-untyped-call]
        self.guard.pause_writing()

    def resumeProducing(self) -> None:
        super().resumeProducing()  # type: ignore[no-untyped-call]
        self.guard.resume_writing()

    def connectionLost(self, reason: Any = None) -> None:
        super().connectionLost(reason)  # type: ignore[no-untyped-call]
        self.guard.stop()
