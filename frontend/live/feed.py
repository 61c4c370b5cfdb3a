"""Pushes the public lists. However many sockets read one, it is rendered once per language."""

import asyncio
import json
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from frontend.live.topics import Follower
from frontend.public_list import PublicList
from gameservers.threads import in_thread
from gameservers.workers import bus
from lobby.blocks import blocking

logger = logging.getLogger(__name__)

MIN_PUSH_INTERVAL_SECONDS = 0.5
MAX_PUSHES_PER_SECOND = 500
MAX_LISTS_PER_SECOND = 20
PUSHES_AT_ONCE = 5
YIELD_SECONDS = 0.002
# The bus does not hear of what another process did without Redis, such as a clean-up.
RECHECK_SECONDS = 30


class Edition(NamedTuple):
    """One of the lists, in one language."""

    language: str
    game: str | None
    """The slug of the game whose page has the list, or None for the front page."""


class RenderedList:
    """An edition of the public list at one moment.

    Readers who see the same rows share one message.
    """

    def __init__(self, edition: Edition) -> None:
        self._list = PublicList(edition.language, edition.game)
        self._topic = f"list:{edition.game}" if edition.game else "list"
        self._messages: dict[frozenset[str], str] = {}

    def message_for(self, reader: Follower) -> str:
        hidden = self._list.hidden_from(reader.user_id)
        if hidden not in self._messages:
            html = self._list.html_without(hidden)
            self._messages[hidden] = json.dumps(
                {"topic": self._topic, "type": "list", "html": html}
            )
        return self._messages[hidden]


class Feed:
    def __init__(self) -> None:
        self._readers: dict[Edition, dict[Follower, str]] = {}
        """By edition, each reader and what it was last sent."""
        self._rendered: dict[Edition, RenderedList] = {}
        self._stale = asyncio.Event()
        self._publisher: asyncio.Task[None] | None = None
        for topic in (bus.SESSIONS, bus.MISSED, blocking.TOPIC):
            bus.subscribe(topic, lambda _: self._stale.set())

    def follow(self, reader: Follower, edition: Edition) -> Callable[[], None]:
        """Push the list now and whenever it changes. Return the function that stops that."""
        if edition not in self._readers:
            self._rendered.pop(edition, None)
            self._stale.set()
        self._readers.setdefault(edition, {})[reader] = ""
        if edition in self._rendered:
            self._send(edition, reader)
        if self._publisher is None or self._publisher.done():
            self._publisher = asyncio.create_task(self._publish_while_read())

        def stop() -> None:
            self._readers[edition].pop(reader, None)
            if not self._readers[edition]:
                del self._readers[edition]

        return stop

    async def _publish_while_read(self) -> None:
        while self._readers:
            self._stale.clear()
            try:
                for edition in tuple(self._readers):
                    await self._publish(edition)
            except Exception:
                logger.exception("The public list could not be rendered.")
            audience = sum(map(len, self._readers.values()))
            waits = (audience / MAX_PUSHES_PER_SECOND, len(self._readers) / MAX_LISTS_PER_SECOND)
            await asyncio.sleep(max(MIN_PUSH_INTERVAL_SECONDS, *waits))
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stale.wait(), RECHECK_SECONDS)

    async def _publish(self, edition: Edition) -> None:
        self._rendered[edition] = await in_thread(RenderedList, edition)
        sent = 0
        for reader in tuple(self._readers.get(edition, ())):
            if self._send(edition, reader):
                sent += 1
                # Yield after every few readers, so that moves do not wait for the whole crowd.
                if sent % PUSHES_AT_ONCE == 0:
                    await asyncio.sleep(YIELD_SECONDS)

    def _send(self, edition: Edition, reader: Follower) -> bool:
        """Returns whether there was news for the reader, who may also have left meanwhile."""
        readers = self._readers.get(edition, {})
        if reader not in readers:
            return False
        last, readers[reader] = readers[reader], self._rendered[edition].message_for(reader)
        if is_news := last != readers[reader]:
            reader.push(readers[reader])
        return is_news


feed = Feed()
