"""Bounds the time that one HTTP client can take, the same on daphne and uvicorn.

Neither server times a request that trickles in, or a reply that is not read. Each one's protocol
reports what happens on a connection to a `Guard`, and `limit_replies` does the same for replies.
"""

import asyncio
import json
from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings

GUARD = "parlour.http.guard"
"""The key of a connection's guard in the scope's `extensions`."""

MIN_BYTES_PER_SECOND = 4 * 1024
# Received bytes that are not a body: headers, and requests that were sent ahead of their turn.
MAX_HEADER_BYTES = 64 * 1024
# When reply memory is used up, a client that has read nothing for this long is dropped for a new
# one.
STALL_TIMEOUT_SECONDS = 3
CLOSE_TIMEOUT_SECONDS = 2


def _last_reply(status: HTTPStatus, code: str, message: str) -> bytes:
    body = json.dumps({"code": code, "message": message})
    return (
        f"HTTP/1.1 {status.value} {status.phrase}\r\ncontent-type: application/json\r\n"
        f"content-length: {len(body)}\r\nconnection: close\r\n\r\n{body}"
    ).encode()


TOO_SLOW = _last_reply(HTTPStatus.REQUEST_TIMEOUT, "timeout", "The request arrived too slowly.")
HEADERS_TOO_LARGE = _last_reply(
    HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "too_large", "The request's headers are too large."
)


class Guard:
    """Closes one HTTP connection when its client is too slow.

    Headers must be complete within the time-out. A body or a reply gets the same time-out, and each
    byte extends the deadline, though never to more than one time-out from now.
    """

    def __init__(
        self, write: Callable[[bytes], None], close: Callable[[], None], abort: Callable[[], None]
    ) -> None:
        self._write, self._close, self.abort = write, close, abort
        self._loop = asyncio.get_running_loop()
        self._timeout: float = settings.PARLOUR_HTTP_TIMEOUT_SECONDS
        self._deadline: float | None = self._loop.time() + self._timeout
        """None while the client waits for the application."""
        self._timer = self._loop.call_at(self._deadline, self._check_deadline)
        self._header_bytes = 0
        self._request_begun = self._replying = self._closing = False
        self._blocked_since: float | None = None
        self._writable, self._stopped = asyncio.Event(), asyncio.Event()
        self._writable.set()

    # What the server's protocol reports.

    def count_received(self, size: int) -> None:
        """Call it before the parser gets the bytes, and `check_received` afterwards."""
        self._header_bytes += size

    def check_received(self) -> None:
        self._header_bytes = max(0, self._header_bytes)
        if self._header_bytes > MAX_HEADER_BYTES:
            self._end(HEADERS_TOO_LARGE)

    def headers_received(self) -> None:
        if self._deadline is not None and not self._replying:
            self._request_begun = True
            self._restart_clock()

    def body_received(self, size: int) -> None:
        # The extra eighth allows for the framing of a body that comes in chunks.
        self._header_bytes -= size + size // 8
        # The rest of a body that has already been refused earns no time.
        if self._request_begun:
            self._earn_time(size)

    def pause_writing(self) -> None:
        if self.is_writable and not self._stopped.is_set():
            self._blocked_since = self._loop.time()
            self._writable.clear()

    def resume_writing(self) -> None:
        self._blocked_since = None
        self._writable.set()

    def stop(self) -> None:
        """The connection is lost, or has become a WebSocket."""
        self._closing = True
        self._timer.cancel()
        self._stopped.set()
        self.resume_writing()

    # What `limit_replies` reports and asks.

    def request_received(self) -> None:
        self._deadline = None

    def reply_started(self) -> None:
        self._replying, self._request_begun = True, False
        self._restart_clock()

    async def wait_for_room(self, size: int) -> None:
        """Wait until the client has read enough for these bytes to be sent, or has gone."""
        await self._writable.wait()
        self._earn_time(size)

    def reply_finished(self) -> None:
        self._replying, self._header_bytes = False, 0
        self._restart_clock()

    async def wait_until_lost(self) -> None:
        await self._stopped.wait()

    @property
    def is_writable(self) -> bool:
        return self._writable.is_set()

    @property
    def is_stalled(self) -> bool:
        since = self._blocked_since
        return since is not None and self._loop.time() - since > STALL_TIMEOUT_SECONDS

    def _restart_clock(self) -> None:
        self._deadline = self._loop.time() + self._timeout

    def _earn_time(self, size: int) -> None:
        if self._deadline is not None:
            earned = self._deadline + size / MIN_BYTES_PER_SECOND
            self._deadline = min(earned, self._loop.time() + self._timeout)

    def _check_deadline(self) -> None:
        # The deadline moves with every read. To save work, the timer is set again only when it
        # fires.
        now = self._loop.time()
        if self._deadline is None or now < self._deadline:
            when = self._deadline or now + self._timeout
            self._timer = self._loop.call_at(when, self._check_deadline)
        else:
            self._end(TOO_SLOW if self._request_begun or self._header_bytes else b"")

    def _end(self, explanation: bytes) -> None:
        if self._closing:
            return
        self._closing = True
        if self._replying or self._deadline is None:
            self.abort()
            return
        self._write(explanation)
        self._close()
        # Closing waits for unsent bytes, which the client may never read.
        self._timer.cancel()
        self._timer = self._loop.call_later(CLOSE_TIMEOUT_SECONDS, self.abort)
