"""Bounds the memory that HTTP replies hold while their clients read them, on every route."""

import json
from typing import Any

from config.server.connections.request_limits import Application
from config.server.connections.request_timeouts import GUARD, Guard

KIB, MIB = 1024, 1024 * 1024
# A reply up to this size fits in the kernel's buffer, so it leaves the process at once.
SMALL_REPLY_BYTES = 64 * KIB
LARGE_REPLY_BYTES = MIB
MAX_UNSENT_MEDIUM_BYTES = 32 * MIB
MAX_UNSENT_LARGE_BYTES = 64 * MIB
RETRY_SECONDS = 5

BUSY = json.dumps(
    {"code": "busy", "message": "Many downloads are under way. Try again in a few seconds."}
).encode()


class ReplyBudget:
    """The memory that replies may hold while their clients read them."""

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes = max_bytes
        self._sizes: dict[Guard, int] = {}

    def reserve(self, guard: Guard, size: int) -> bool:
        """Return whether a reply may be sent.

        The last one may exceed the budget, so that any size can be served.
        """
        if self._is_full():
            for stalled in [holder for holder in self._sizes if holder.is_stalled]:
                self.release(stalled)
                stalled.abort()
        if self._is_full():
            return False
        self._sizes[guard] = size
        return True

    def release(self, guard: Guard) -> None:
        self._sizes.pop(guard, None)

    def _is_full(self) -> bool:
        return sum(self._sizes.values()) >= self._max_bytes


class Reply:
    """Hands one reply to the server no faster than the client reads it."""

    def __init__(self, scope: dict[str, Any], send: Any, budgets: dict[int, ReplyBudget]) -> None:
        self._guard: Guard = scope["extensions"][GUARD]
        self._method, self._send, self._budgets = scope["method"], send, budgets
        self._budget: ReplyBudget | None = None
        self._remaining: int | None = None
        self._finished = False

    async def send(self, message: dict[str, Any]) -> None:
        if self._finished:
            return
        if message["type"] == "http.response.start":
            await self._start(message)
        else:
            await self._send_body(message.get("body", b""), message.get("more_body", False))

    def release(self) -> None:
        if self._budget:
            self._budget.release(self._guard)
            self._budget = None

    async def _start(self, message: dict[str, Any]) -> None:
        self._guard.reply_started()
        for name, value in message["headers"]:
            if name.lower() == b"content-length":
                self._remaining = int(value)
        if self._method != "HEAD" and not self._reserve(self._remaining or 0):
            await self._refuse()
            return
        await self._guard.wait_for_room(0)
        await self._send(message)
        if self._method == "HEAD":
            await self._send_body(b"", more=False)

    def _reserve(self, size: int) -> bool:
        for least, budget in self._budgets.items():
            if size > least:
                self._budget = budget
                return budget.reserve(self._guard, size)
        return True

    async def _refuse(self) -> None:
        # Only a GET is told to try again, because other requests have already had their effect. A
        # client that has not read its previous reply is dropped too, since waiting would keep this
        # one in memory.
        if self._method != "GET" or not self._guard.is_writable:
            self._guard.abort()
            await self._guard.wait_until_lost()
        headers = [
            (b"content-type", b"application/json"),
            (b"content-length", b"%d" % len(BUSY)),
            (b"retry-after", b"%d" % RETRY_SECONDS),
            (b"cache-control", b"no-store"),
        ]
        await self._send({"type": "http.response.start", "status": 503, "headers": headers})
        await self._send_body(BUSY, more=False)

    async def _send_body(self, body: bytes, more: bool) -> None:
        await self._guard.wait_for_room(len(body))
        if self._remaining is not None:
            # End the reply with its last byte, since the client may then send its next request.
            self._remaining -= len(body)
            more = more and self._remaining > 0
        if not more:
            self._finished = True
            self.release()
            self._guard.reply_finished()
        await self._send({"type": "http.response.body", "body": body, "more_body": more})


def limit_replies(inner: Application) -> Application:
    # Two budgets, so that downloads cannot take the room that pages and scripts need.
    budgets = {
        LARGE_REPLY_BYTES: ReplyBudget(MAX_UNSENT_LARGE_BYTES),
        SMALL_REPLY_BYTES: ReplyBudget(MAX_UNSENT_MEDIUM_BYTES),
    }

    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            await inner(scope, receive, send)
            return

        async def receive_and_report() -> Any:
            event = await receive()
            if event["type"] == "http.request" and not event.get("more_body"):
                scope["extensions"][GUARD].request_received()
            return event

        reply = Reply(scope, send, budgets)
        try:
            await inner(scope, receive_and_report, reply.send)
        finally:
            reply.release()

    return application
