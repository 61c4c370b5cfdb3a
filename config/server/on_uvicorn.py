"""Runs a site on uvicorn, which comes with the extra `fast`."""

import asyncio
import socket
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from config.server.address import BACKLOG
from config.server.connections.reply_limits import limit_replies
from config.server.connections.request_limits import limit_requests
from config.server.connections.request_timeouts import GUARD, Guard
from config.server.connections.websocket_frames import (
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

# uvicorn parses every request that a client sends ahead of its turn, and keeps them all.
MAX_PIPELINED_REQUESTS = 32


class GuardedHttp(HttpToolsProtocol):
    """An HTTP connection that reports to a guard."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        bound_kernel_buffer(transport.get_extra_info("socket"))
        self._guard = Guard(transport.write, transport.close, self._abort)
        self._unanswered: list[RequestResponseCycle] = []

    def data_received(self, data: bytes) -> None:
        self._guard.count_received(len(data))
        super().data_received(data)
        self._guard.check_received()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self.scope["extensions"] = {GUARD: self._guard}  # type: ignore[dict-item]

    def on_headers_complete(self) -> None:
        self._unanswered = [cycle for cycle in self._unanswered if not cycle.response_complete]
        if len(self._unanswered) >= MAX_PIPELINED_REQUESTS:
            self._abort()
            return
        self._guard.headers_received()
        super().on_headers_complete()
        if self.cycle:
            self._unanswered.append(self.cycle)

    def on_body(self, body: bytes) -> None:
        self._guard.body_received(len(body))
        super().on_body(body)

    def handle_websocket_upgrade(self) -> None:
        if self.cycle and not self.cycle.response_complete:
            # An earlier reply is still being sent, and nothing would limit it after the upgrade.
            self._abort()
        else:
            self._guard.stop()
            super().handle_websocket_upgrade()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._guard.pause_writing()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._guard.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._drop_replies()
        self._guard.stop()

    def _abort(self) -> None:
        self._drop_replies()
        self.transport.abort()

    def _drop_replies(self) -> None:
        # uvicorn tells only the latest request, and an earlier one would write to a closed socket.
        for cycle in self._unanswered:
            cycle.disconnected = True


class BoundedSocket(WebSocketsSansIOProtocol):
    _fast_reader: FastFrameReader | None = None

    def start_keepalive(self) -> None:
        super().start_keepalive()
        if not self._spoke_early:
            self._fast_reader = FastFrameReader()

    def data_received(self, data: bytes) -> None:
        if self._fast_reader is None:
            # If bytes came before the handshake ended, the position of the next frame is unknown.
            self._spoke_early = self.handshake_initiated or not data.endswith(b"\r\n\r\n")
        text = self._fast_reader.text_of(data) if self._fast_reader else None
        if text is None or self.close_sent or self.queue.qsize() > MAX_UNREAD_MESSAGES:
            super().data_received(data)
        else:
            self.queue.put_nowait({"type": "websocket.receive", "text": text})

    async def run_asgi(self) -> None:
        extensions: dict[str, Any] = {WIRE: self}
        self.scope["extensions"] = extensions
        await super().run_asgi()

    def send_text(self, text: str) -> None:
        if not (self.close_sent or self.transport.is_closing()):
            self.transport.write(text_frame(text))
            self._cut_off_if_behind()

    def handle_ping(self) -> None:
        if not self.transport.is_closing():
            super().handle_ping()
            self._cut_off_if_behind()

    def _cut_off_if_behind(self) -> None:
        if self.transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            self.transport.abort()


class DrainingServer(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, site: Site) -> None:
        super().__init__(config)
        self._site = site

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await drain(self._site, self._stop_listening)
        await super().shutdown(sockets)

    def _stop_listening(self) -> None:
        for server in self.servers:
            server.close()


def run(site: Site) -> None:
    config = uvicorn.Config(
        limit_replies(limit_requests(site.application)),
        interface="asgi3",
        lifespan="off",
        backlog=BACKLOG,
        http=GuardedHttp,
        timeout_keep_alive=settings.PARLOUR_HTTP_TIMEOUT_SECONDS,
        ws=BoundedSocket,
        ws_max_size=MAX_SOCKET_MESSAGE_BYTES,
        # A compressor costs each socket far more memory than it saves on frames this small.
        ws_per_message_deflate=False,
        proxy_headers=False,
        timeout_graceful_shutdown=REQUEST_DRAIN_TIMEOUT_SECONDS,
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
                loop.run_until_complete(DrainingServer(config, site).serve([site.listener]))
        finally:
            loop.run_until_complete(site.stop())
