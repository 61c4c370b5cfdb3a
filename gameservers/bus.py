"""Hints that something stored has changed. A hint may be lost: the database is the truth."""

import asyncio
import logging
from collections.abc import Callable, Iterable

from django.db import transaction

logger = logging.getLogger(__name__)

SESSIONS = "sessions"
"""A session was created, ended, or had its seats changed. The text is its id."""
REVISIONS = "revisions"
"""A session was written to from outside this process's live play. The text is its id."""
PLAYERS = "players"
"""These users gained or lost a seat, or had a session start or end. The text is their ids."""

Listener = Callable[[str], None]

_listeners: dict[str, dict[Listener, None]] = {}
_loop: asyncio.AbstractEventLoop | None = None


def attach(loop: asyncio.AbstractEventLoop | None) -> None:
    """Deliver hints on this loop from now on."""
    global _loop
    _loop = loop


def subscribe(topic: str, listener: Listener) -> Callable[[], None]:
    """Call `listener` on the event loop for each hint, until the returned function is called."""
    _listeners.setdefault(topic, {})[listener] = None

    def unsubscribe() -> None:
        listeners = _listeners.get(topic, {})
        listeners.pop(listener, None)
        if not listeners:
            _listeners.pop(topic, None)

    return unsubscribe


def publish(topic: str, text: str) -> None:
    """Send a hint, from any thread."""
    if _loop is not None:
        _loop.call_soon_threadsafe(_deliver, topic, text)


def publish_on_commit(topic: str, text: str) -> None:
    transaction.on_commit(lambda: publish(topic, text))


def session_changed(session_id: str, user_ids: Iterable[int | None]) -> None:
    """Once the transaction commits, tell those who follow the session or these players."""
    publish_on_commit(SESSIONS, session_id)
    publish_on_commit(PLAYERS, " ".join(str(user_id) for user_id in user_ids if user_id))


def _deliver(topic: str, text: str) -> None:
    for listener in list(_listeners.get(topic, ())):
        try:
            listener(text)
        except Exception:
            logger.exception("A listener to %s failed.", topic)
