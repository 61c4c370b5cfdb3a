"""Pushes the public list. However many sockets read it, it is rendered once per language."""

import asyncio
import json
import logging
from collections.abc import Callable
from contextlib import suppress

from frontend.public_list import render_public_list
from gameservers import bus
from gameservers.threads import in_thread

logger = logging.getLogger(__name__)

Push = Callable[[str], object]

SHORTEST_PAUSE_SECONDS = 0.5
PUSHES_PER_SECOND = 500
PUSHES_AT_ONCE = 5
BREATH_SECONDS = 0.002
# The bus does not hear of what another process did without Redis, such as a clean-up.
RECHECK_SECONDS = 30


class Feed:
    def __init__(self) -> None:
        self._readers: dict[str, set[Push]] = {}
        self._lists: dict[str, str] = {}
        self._stale = asyncio.Event()
        self._publisher: asyncio.Task[None] | None = None
        for topic in (bus.SESSIONS, bus.MISSED):
            bus.subscribe(topic, lambda _: self._stale.set())

    def follow(self, push: Push, language: str) -> Callable[[], None]:
        """Push the list now and whenever it changes. Returns how to stop."""
        if language not in self._readers:
            self._lists.pop(language, None)
            self._stale.set()
        elif language in self._lists:
            push(self._lists[language])
        self._readers.setdefault(language, set()).add(push)
        if self._publisher is None or self._publisher.done():
            self._publisher = asyncio.create_task(self._publish_while_read())

        def stop() -> None:
            self._readers[language].discard(push)
            if not self._readers[language]:
                del self._readers[language]

        return stop

    async def _publish_while_read(self) -> None:
        while self._readers:
            self._stale.clear()
            try:
                for language in tuple(self._readers):
                    await self._publish(language)
            except Exception:
                logger.exception("The public list could not be rendered.")
            audience = sum(map(len, self._readers.values()))
            await asyncio.sleep(max(SHORTEST_PAUSE_SECONDS, audience / PUSHES_PER_SECOND))
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stale.wait(), RECHECK_SECONDS)

    async def _publish(self, language: str) -> None:
        html = await in_thread(render_public_list, language)
        message = json.dumps({"topic": "list", "type": "list", "html": html})
        if message != self._lists.get(language):
            self._lists[language] = message
            for number, push in enumerate(tuple(self._readers.get(language, ())), 1):
                push(message)
                # A crowd is served a few at a time, so that no move waits behind all of it.
                if number % PUSHES_AT_ONCE == 0:
                    await asyncio.sleep(BREATH_SECONDS)


feed = Feed()
