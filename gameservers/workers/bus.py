"""Publishes hints that something in the database has changed.

A hint only saves waiting for the next poll. It may be lost, so listeners must not depend on it.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable

from channels.layers import get_channel_layer
from django.db import transaction

from gameservers.workers.relay import EVERYONE, CommandRelay, Relay

logger = logging.getLogger(__name__)

SESSIONS = "sessions"
"""A session was created, ended, or had its seats changed. The text is its id."""
REVISIONS = "revisions"
"""A session was changed outside this process's event loop. The text is its id."""
PLAYERS = "players"
"""These users' seats, sessions, challenges or slow turns changed. The text is their ids."""
MISSED = "missed"
"""Hints from other processes may have been lost, so listeners should reload. There is no text."""

Listener = Callable[[str], None]

_listeners: dict[str, dict[Listener, None]] = {}
_loop: asyncio.AbstractEventLoop | None = None
_relay: Relay | None = None
_command_relay = CommandRelay()


def attach(worker_id: str) -> None:
    """Deliver hints on the running loop from now on, and share them if there is a Redis."""
    global _loop, _relay
    _loop = asyncio.get_running_loop()
    if get_channel_layer() is not None:
        _relay = Relay(worker_id, _deliver, lambda: _deliver(MISSED, ""))


async def detach() -> None:
    global _loop, _relay
    relay, _loop, _relay = _relay, None, None
    if relay is not None:
        await relay.stop()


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
    """Send a hint to every process, from any thread."""
    if loop := _loop:
        # Waking the loop is costly, and a listener that comes later reads the database first.
        if _relay or topic in _listeners:
            loop.call_soon_threadsafe(_spread, topic, text)
    else:
        _command_relay.send((topic, text))


def tell_others(topic: str, text: str) -> None:
    """Send a hint to every other process, from the event loop."""
    tell_worker(EVERYONE, topic, text)


def tell_worker(worker_id: str, topic: str, text: str) -> None:
    if _relay is not None:
        _relay.send(worker_id, (topic, text))


def publish_on_commit(topic: str, text: str) -> None:
    transaction.on_commit(lambda: publish(topic, text))


def session_changed(session_id: str, user_ids: Iterable[int | None]) -> None:
    """Once the transaction commits, tell those who follow the session or these players."""
    publish_on_commit(SESSIONS, session_id)
    players_changed(user_ids)


def players_changed(user_ids: Iterable[int | None]) -> None:
    publish_on_commit(PLAYERS, " ".join(str(user_id) for user_id in user_ids if user_id))


def _spread(topic: str, text: str) -> None:
    tell_others(topic, text)
    _deliver(topic, text)


def _deliver(topic: str, text: str) -> None:
    for listener in list(_listeners.get(topic, ())):
        try:
            listener(text)
        except Exception:
            logger.exception("A listener to %s failed.", topic)
