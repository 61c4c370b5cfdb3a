"""Pushes the public list. However many sockets read it, it is rendered once per language."""

import asyncio
import json
import logging
from collections.abc import Callable
from contextlib import suppress

from frontend.live.topics import Follower
from frontend.public_list import PublicList
from gameservers.threads import in_thread
from gameservers.workers import bus
from lobby.blocks import blocking

logger = logging.getLogger(__name__)

MIN_PUSH_INTERVAL_SECONDS = 0.5
MAX_PUSHES_PER_SECOND = 500
PUSHES_AT_ONCE = 5
YIELD_SECONDS = 0.002
# The bus does not hear of what another process did without Redis, such as a clean-up.
RECHECK_SECONDS = 30


class RenderedList:
    """The public list at one moment, in one language.

    Readers who see the same rows share one message.
    """

    def __init__(self, language: str) -> None:
        self._list = PublicList(language)
        self._messages: dict[frozenset[str], str] = {}

    def message_for(self, reader: Follower) -> str:
        hidden = self._list.hidden_from(reader.user_id)
        if hidden not in self._messages:
            html = self._list.html_without(hidden)
            self._messages[hidden] = json.dumps({"topic": "list", "type": "list", "html": html})
        return self._messages[hidden]


class Feed:
    def __init__(self) -> None:
        self._readers: dict[str, dict[Follower, str]] = {}
        """By language, each reader and what it was last sent."""
        self._rendered: dict[str, RenderedList] = {}
        self._stale = asyncio.Event()
        self._publisher: asyncio.Task[None] | None = None
        for topic in (bus.SESSIONS, bus.MISSED, blocking.TOPIC):
            bus.subscribe(topic, lambda _: self._stale.set())

    def follow(self, reader: Follower, language: str) -> Callable[[], None]:
        """Push the list now and whenever it changes. Return the function that stops that."""
        if language not in self._readers:
            self._rendered.pop(language, None)
            self._stale.set()
        self._readers.setdefault(language, {})[reader] = ""
        if language in self._rendered:
            self._send(language, reader)
        if self._publisher is None or self._publisher.done():
            self._publisher = asyncio.create_task(self._publish_while_read())

        def stop() -> None:
            self._readers[language].pop(reader, None)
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
            await asyncio.sleep(max(MIN_PUSH_INTERVAL_SECONDS, audience / MAX_PUSHES_PER_SECOND))
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stale.wait(), RECHECK_SECONDS)

    async def _publish(self, language: str) -> None:
        self._rendered[language] = await in_thread(RenderedList, language)
        sent = 0
        for reader in tuple(self._readers.get(language, ())):
            if self._send(language, reader):
                sent += 1
                # Yield after every few readers, so that moves do not wait for the whole crowd.
                if sent % PUSHES_AT_ONCE == 0:
                    await asyncio.sleep(YIELD_SECONDS)

    def _send(self, language: str, reader: Follower) -> bool:
        """Returns whether there was news for the reader, who may also have left meanwhile."""
        readers = self._readers.get(language, {})
        if reader not in readers:
            return False
        last, readers[reader] = readers[reader], self._rendered[language].message_for(reader)
        if is_news := last != readers[reader]:
            reader.push(readers[reader])
        return is_news


feed = Feed()
