"""The base of every consumer: a plain receive loop, and sending that never waits."""

import asyncio
import contextlib
import logging
import time
from collections import deque
from typing import Any

from channels.consumer import AsyncConsumer
from django.conf import settings
from django.utils.translation import gettext as _

from gameservers.live import messages

logger = logging.getLogger(__name__)

# daphne allows only 1000 and 3000-4999.
CLOSE_NORMAL = 1000
CLOSE_REFUSED = 4401
CLOSE_LIMIT = 4429
CLOSE_FAULT = 4500

MESSAGES_PER_SECOND = 20
MESSAGE_BURST = 200
MAX_UNSENT_MESSAGES = 1000


class Socket(AsyncConsumer):  # type: ignore[misc]
    """Override `opened`, `received` and `closed`; call `push` and `close`.

    Channels' own loop hops to a shared thread before each message and skips `disconnect` after an
    exception. This one does neither.
    """

    def __init__(self) -> None:
        self.is_open = False
        self._unsent: deque[dict[str, Any]] = deque()
        self._sender: asyncio.Task[None] | None = None
        self._allowance = float(MESSAGE_BURST)
        self._counted_at = time.monotonic()

    async def opened(self) -> bool:
        """Whether to accept the socket. What is pushed here is sent once it is accepted."""
        return True

    async def received(self, text: str) -> None:
        """Handle a message. A binary one arrives as the empty string."""

    def closed(self) -> None:
        """Called once however the socket ends, also when it was not accepted."""

    def push(self, text: str) -> None:
        """Send a message. A slow reader holds up nobody, and is dropped when far behind."""
        if len(self._unsent) >= MAX_UNSENT_MESSAGES:
            self._unsent.clear()
            self.close(CLOSE_LIMIT)
        elif self.is_open:
            self._enqueue({"type": "websocket.send", "text": text})

    def close(self, code: int = CLOSE_NORMAL) -> None:
        """Close the socket after what has been pushed."""
        if self.is_open:
            self.is_open = False
            self._enqueue({"type": "websocket.close", "code": code})

    def excuse_message(self) -> None:
        """Do not count the latest message against the rate limit: it moved a game on."""
        self._allowance += 1

    def over_limit(self) -> None:
        self.push(messages.error("rate_limited", _("Too many messages. Slow down and reconnect.")))
        self.close(CLOSE_LIMIT)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self._send = scope, send
        try:
            await receive()
            await self._accept()
            while (event := await receive())["type"] == "websocket.receive":
                if not self.is_open:
                    continue
                if self._within_rate():
                    await self.received(event.get("text") or "")
                else:
                    self.over_limit()
        except Exception:
            logger.exception("A socket failed.")
            with contextlib.suppress(Exception):
                await send({"type": "websocket.close", "code": CLOSE_FAULT})
        finally:
            self.is_open = False
            self._unsent.clear()
            self.closed()

    async def _accept(self) -> None:
        # Standing in as the sender holds back what `opened` pushes.
        self.is_open, self._sender = True, asyncio.current_task()
        if await self.opened():
            self._unsent.appendleft({"type": "websocket.accept"})
        else:
            self._unsent.clear()
            self.close(CLOSE_REFUSED)
        await self._flush()

    def _within_rate(self) -> bool:
        now = time.monotonic()
        earned = (now - self._counted_at) * MESSAGES_PER_SECOND
        self._allowance, self._counted_at = min(MESSAGE_BURST, self._allowance + earned) - 1, now
        return self._allowance >= 0 or not settings.PARLOUR_RATE_LIMITS

    def _enqueue(self, event: dict[str, Any]) -> None:
        self._unsent.append(event)
        if self._sender is None:
            self._sender = asyncio.create_task(self._flush())

    async def _flush(self) -> None:
        try:
            while self._unsent:
                await self._send(self._unsent.popleft())
        except Exception:
            # Each server has an error of its own for a peer that has gone.
            self.is_open = False
            self._unsent.clear()
        finally:
            self._sender = None
