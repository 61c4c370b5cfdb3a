"""The base class of every WebSocket consumer, with its receive loop and its limits."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Hashable
from typing import Any, Protocol

from channels.consumer import AsyncConsumer
from django.conf import settings
from django.db import Error
from django.utils.translation import gettext as _

from accounts import credentials
from accounts.addresses.client import network_of
from gameservers.live import messages
from gameservers.threads import in_thread
from gameservers.workers import metrics

logger = logging.getLogger(__name__)

# daphne allows only 1000 and 3000-4999.
CLOSE_NORMAL = 1000
CLOSE_REFUSED = 4401
CLOSE_LIMIT = 4429
CLOSE_FAULT = 4500
CLOSE_DRAINING = 4503

MAX_MESSAGES_PER_SECOND = 20
MAX_MESSAGE_BURST = 200
# These allow for two devices with every tab open, and for a club of a hundred behind one router.
MAX_SOCKETS_PER_USER = 100
MAX_SOCKETS_PER_ADDRESS = 1000

WIRE = "parlour.wire"
"""The name of the ASGI extension in which the server passes each socket's `Wire`."""


class Wire(Protocol):
    def send_text(self, text: str) -> None:
        """Send a message at once. A client that has fallen far behind is cut off instead."""


_open_sockets: dict[Hashable, set["Socket"]] = {}
"""The open sockets of this process, both by user id and by client address."""


def connected_users() -> set[int]:
    return {key for key in _open_sockets if isinstance(key, int)}


def every_socket() -> set["Socket"]:
    return set().union(*_open_sockets.values())


def sockets_of(user_id: int) -> list["Socket"]:
    return list(_open_sockets.get(user_id, ()))


class Socket(AsyncConsumer):  # type: ignore[misc]
    """Override `opened`, `received` and `closed`; call `push` and `close`.

    Channels' own loop hops to a shared thread before each message and skips `disconnect` after an
    exception. This one does neither.
    """

    accepts_messages = True
    """False once the server is stopping. Clients resend unanswered messages to the next server."""
    credential: str | None = None
    """The id of the login or the token that let this socket's user in."""
    is_anonymous = False
    """Whether it was let in with no user at all, which a private site does not allow."""

    def __init__(self) -> None:
        self.is_open = False
        self._held: list[str] | None = []
        """Messages that were pushed before the socket was accepted. None once it has been."""
        self._close_code: int | None = None
        self._counted_under: set[Hashable] = set()
        self._allowance = float(MAX_MESSAGE_BURST)
        self._counted_at = time.monotonic()

    async def opened(self) -> bool:
        """Whether to accept the socket. What is pushed here is sent once it is accepted."""
        return True

    async def received(self, text: str) -> None:
        """Handle a message. A binary one arrives as the empty string."""

    def closed(self) -> None:
        """Called once however the socket ends, if `opened` was called."""

    def refuse(self, code: str, message: str) -> None:
        """Send an error in this socket's protocol."""
        self.push(messages.error(code, message))

    def push(self, text: str) -> None:
        if not self.is_open:
            return
        if self._held is None:
            self._wire.send_text(text)
        else:
            self._held.append(text)

    def close(self, code: int = CLOSE_NORMAL) -> None:
        """Close the socket after what has been pushed."""
        if self.is_open:
            self.is_open, self._close_code = False, code
            if self._held is None:
                self._closing = asyncio.create_task(self._send_close(code))

    async def dismiss(self, code: str, why: str) -> None:
        """Close the socket because its user was banned or deleted, or has logged out."""
        self.refuse(code, why)
        self.close(CLOSE_REFUSED)

    def count_as(self, user_id: int) -> bool:
        """Count this among a user's sockets. If they have too many, close it and return False."""
        return self._count(user_id, MAX_SOCKETS_PER_USER)

    def exempt_from_rate_limit(self) -> None:
        """Take the latest message out of the rate limit's count, because it advanced a game."""
        self._allowance += 1

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self._send = scope, send
        self._wire: Wire = scope["extensions"][WIRE]
        with contextlib.ExitStack() as ending:
            ending.callback(self._forget)
            metrics.sockets[scope["path"]] += 1
            try:
                await receive()
                await self._accept(ending)
                # Listen in a separate task. Otherwise each message would resume every ASGI wrapper
                # above this one.
                await asyncio.create_task(self._listen(receive))
            except Exception as error:
                if not isinstance(error, Error):
                    logger.exception("A socket failed.")
                await self._send_close(CLOSE_FAULT)
            finally:
                self.is_open = False
                metrics.sockets[scope["path"]] -= 1

    async def _listen(self, receive: Any) -> None:
        while (event := await receive())["type"] == "websocket.receive":
            if self.is_open and self.accepts_messages and self._within_rate():
                await self.received(event.get("text") or "")

    async def _accept(self, ending: contextlib.ExitStack) -> None:
        self.is_open = True
        address = network_of((self.scope.get("client") or [""])[0])
        user_id = self.scope["user"].pk if "user" in self.scope else None
        self.is_anonymous = "user" in self.scope and not user_id
        if self._count(address, MAX_SOCKETS_PER_ADDRESS) and (
            not user_id or self.count_as(user_id)
        ):
            if user_id:
                session, user = self.scope["session"], self.scope["user"]
                self.credential = await in_thread(credentials.of_browser, session, user)
            ending.callback(self.closed)
            if not await self.opened():
                self.is_open = False
                await self._send_close(CLOSE_REFUSED)
                return
        await self._send({"type": "websocket.accept"})
        held, self._held = self._held, None
        for text in held or ():
            self._wire.send_text(text)
        if self._close_code:
            await self._send_close(self._close_code)

    def _count(self, key: Hashable, limit: int) -> bool:
        if key not in self._counted_under:
            self._counted_under.add(key)
            _open_sockets.setdefault(key, set()).add(self)
        if len(_open_sockets[key]) > limit and settings.PARLOUR_RATE_LIMITS:
            self._over_limit(_("Too many connections. Close some tabs and try again."))
        return self.is_open

    def _forget(self) -> None:
        for key in self._counted_under:
            _open_sockets[key].discard(self)
            if not _open_sockets[key]:
                del _open_sockets[key]

    def _within_rate(self) -> bool:
        now = time.monotonic()
        earned = (now - self._counted_at) * MAX_MESSAGES_PER_SECOND
        self._allowance, self._counted_at = (
            min(MAX_MESSAGE_BURST, self._allowance + earned) - 1,
            now,
        )
        if self._allowance < 0 and settings.PARLOUR_RATE_LIMITS:
            self._over_limit(_("Too many messages. Slow down and reconnect."))
        return self.is_open

    def _over_limit(self, message: str) -> None:
        self.refuse("rate_limited", message)
        self.close(CLOSE_LIMIT)

    async def _send_close(self, code: int) -> None:
        # daphne and uvicorn raise different errors when the client has already gone.
        with contextlib.suppress(Exception):
            await self._send({"type": "websocket.close", "code": code})
