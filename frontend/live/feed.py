"""Tells lobby sockets what changed. However many there are, the list is rendered once."""

import asyncio
import json
import logging
from collections.abc import Callable, Collection
from contextlib import suppress

from frontend.public_list import render_public_list
from gameservers import bus
from gameservers.threads import in_thread

logger = logging.getLogger(__name__)

Push = Callable[[str], object]

SHORTEST_PAUSE_SECONDS = 0.5
PUSHES_PER_SECOND = 500
# The bus does not hear of what another process did without Redis, such as a clean-up.
RECHECK_SECONDS = 30


class Feed:
    def __init__(self) -> None:
        self._followers: dict[str, set[Push]] = {}
        self._readers: dict[str, set[Push]] = {}
        self._lists: dict[str, str] = {}
        self._stale = asyncio.Event()
        self._publisher: asyncio.Task[None] | None = None
        self._listening = False

    def follow(
        self, push: Push, session_ids: Collection[str], language: str | None
    ) -> Callable[[], None]:
        """Push changes of these sessions and, given a language, the list. Returns how to stop."""
        if not self._listening:
            self._listening = True
            bus.subscribe(bus.SESSIONS, self._changed)
        for session_id in session_ids:
            self._followers.setdefault(session_id, set()).add(push)
        if language:
            self._add_reader(push, language)

        def stop() -> None:
            for session_id in session_ids:
                _discard(self._followers, session_id, push)
            if language:
                _discard(self._readers, language, push)

        return stop

    def _add_reader(self, push: Push, language: str) -> None:
        if language not in self._readers:
            self._lists.pop(language, None)
            self._stale.set()
        elif language in self._lists:
            push(self._lists[language])
        self._readers.setdefault(language, set()).add(push)
        if self._publisher is None or self._publisher.done():
            self._publisher = asyncio.create_task(self._publish_while_read())

    def _changed(self, session_id: str) -> None:
        self._stale.set()
        for push in tuple(self._followers.get(session_id, ())):
            push(json.dumps({"type": "changed", "session": session_id}))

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
        message = json.dumps({"type": "list", "html": html})
        if message != self._lists.get(language):
            self._lists[language] = message
            for push in tuple(self._readers.get(language, ())):
                push(message)


def _discard(groups: dict[str, set[Push]], key: str, push: Push) -> None:
    groups.get(key, set()).discard(push)
    if not groups.get(key):
        groups.pop(key, None)


feed = Feed()
