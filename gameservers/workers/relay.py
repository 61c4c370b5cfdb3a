"""Carries hints between processes, through Channels' Redis layer.

No caller ever waits for Redis. Hints are queued while a batch is being sent, and a batch that
cannot be sent is dropped.
"""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)
# channels_redis would log a traceback every second while Redis is down. This module warns once
# instead.
logging.getLogger("channels_redis").setLevel(logging.CRITICAL)

EVERYONE = "everyone"
PULSE_SECONDS = 1.0
RECEIVE_TIMEOUT_SECONDS = 4.0
SEND_TIMEOUT_SECONDS = 2.0
RETRY_SECONDS = 0.5
COMMAND_RETRY_SECONDS = 30.0

Hint = tuple[str, str]
"""A topic and its text."""


class Relay:
    """A worker's connection to Redis.

    It broadcasts a numbered batch every second, so a lost one is noticed.
    """

    def __init__(
        self, worker_id: str, deliver: Callable[[str, str], None], missed: Callable[[], None]
    ) -> None:
        self._layer = get_channel_layer()
        self._worker_id = worker_id
        self._deliver = deliver
        self._missed = missed
        self._outbox: dict[str, list[Hint]] = {}
        self._filled = asyncio.Event()
        self._broadcasts = 0
        self._last_heard: dict[str, int] = {}
        self._is_down = False
        self._tasks = [asyncio.create_task(work) for work in (self._listen(), self._keep_sending())]
        self._pulse()

    def send(self, to: str, hint: Hint) -> None:
        """Queue a hint for a worker, or for `EVERYONE` else."""
        self._outbox.setdefault(to, []).append(hint)
        self._filled.set()

    async def stop(self) -> None:
        self._next_pulse.cancel()
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks, timeout=SEND_TIMEOUT_SECONDS)
        await self._send_outbox()
        await self._disconnect()

    def _pulse(self) -> None:
        self._outbox.setdefault(EVERYONE, [])
        self._filled.set()
        self._next_pulse = asyncio.get_running_loop().call_later(PULSE_SECONDS, self._pulse)

    async def _keep_sending(self) -> None:
        while await self._filled.wait():
            self._filled.clear()
            if not await self._send_outbox():
                await asyncio.sleep(RETRY_SECONDS)

    async def _send_outbox(self) -> bool:
        outbox, self._outbox = self._outbox, {}
        self._broadcasts += EVERYONE in outbox
        try:
            async with asyncio.timeout(SEND_TIMEOUT_SECONDS):
                for to, hints in outbox.items():
                    number = self._broadcasts if to == EVERYONE else None
                    await self._layer.group_send(to, _batch(self._worker_id, number, hints))
        except Exception as error:
            self._note_down(error)
            return False
        return True

    async def _listen(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            try:
                # A connection can die without an error. That shows when this worker's own
                # broadcasts stop coming back.
                async with asyncio.timeout(RECEIVE_TIMEOUT_SECONDS) as silence:
                    channel = await self._layer.new_channel()
                    for group in (EVERYONE, self._worker_id):
                        await self._layer.group_add(group, channel)
                    self._missed()
                    while True:
                        batch = await self._layer.receive(channel)
                        if batch["from"] == self._worker_id:
                            silence.reschedule(loop.time() + RECEIVE_TIMEOUT_SECONDS)
                            self._note_up()
                        self._heard(batch["from"], batch["number"], batch["hints"])
            except Exception as error:
                self._note_down(error)
            await self._disconnect()
            await asyncio.sleep(RETRY_SECONDS)

    def _heard(self, sender: str, number: int | None, hints: list[Hint]) -> None:
        if sender != self._worker_id:
            for topic, text in hints:
                self._deliver(topic, text)
        if number is not None:
            last, self._last_heard[sender] = self._last_heard.get(sender), number
            if last is not None and number != last + 1:
                self._missed()

    async def _disconnect(self) -> None:
        with suppress(Exception):
            await asyncio.wait_for(self._layer.flush(), SEND_TIMEOUT_SECONDS)

    def _note_down(self, error: Exception) -> None:
        if not self._is_down:
            kind = type(error).__name__
            logger.warning("Redis is away (%s). Other workers' moves will come late.", kind)
        self._is_down = True

    def _note_up(self) -> None:
        if self._is_down:
            logger.warning("Redis is back.")
        self._is_down = False


class CommandRelay:
    """Sends hints from a management command.

    If Redis is down, it waits briefly and then stops trying.
    """

    def __init__(self) -> None:
        self._failed_at = -math.inf

    def send(self, hint: Hint) -> None:
        layer = get_channel_layer()
        if layer is None or time.monotonic() < self._failed_at + COMMAND_RETRY_SECONDS:
            return
        batch = _batch("a command", None, [hint])
        try:
            with asyncio.Runner() as runner:
                runner.run(_broadcast(layer, batch))
        except Exception as error:
            self._failed_at = time.monotonic()
            logger.warning("Redis is away (%s). Open pages will hear late.", type(error).__name__)


async def _broadcast(layer: Any, batch: dict[str, Any]) -> None:
    await asyncio.wait_for(layer.group_send(EVERYONE, batch), SEND_TIMEOUT_SECONDS)


def _batch(sender: str, number: int | None, hints: list[Hint]) -> dict[str, Any]:
    return {"from": sender, "number": number, "hints": hints}
