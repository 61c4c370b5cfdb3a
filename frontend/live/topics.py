"""Which lobby sockets follow what, and the hints that they are sent."""

import asyncio
import json
from collections.abc import Callable
from typing import Any, Protocol

from gameservers.live.runtime import runtime
from gameservers.threads import in_thread
from gameservers.workers import bus
from lobby.chat import messages
from lobby.chat.models import ChatMessage
from lobby.site import notice
from lobby.tournaments import locking

# Each hint makes a tournament's page fetch itself, so a crowd of them is told less often.
MIN_SECONDS_BETWEEN_HINTS = 0.3
MAX_HINTS_PER_SECOND = 20

Audience = Callable[[int | None], bool]


class Follower(Protocol):
    user_id: int | None

    def push(self, text: str) -> None: ...


class Topics:
    def __init__(self) -> None:
        self._followers: dict[str, set[Follower]] = {}
        self._chat_in_order = asyncio.Lock()
        self._hints_due: set[str] = set()
        bus.subscribe(bus.SESSIONS, self._session_changed)
        bus.subscribe(bus.PLAYERS, self._players_changed)
        bus.subscribe(bus.MISSED, self._anything_changed)
        bus.subscribe(messages.TOPIC, self._chat_changed)
        bus.subscribe(locking.TOPIC, self._tournament_changed)
        bus.subscribe(notice.TOPIC, lambda _text: self._tell("site", {"type": "changed"}))

    def follow(self, follower: Follower, topic: str) -> Callable[[], None]:
        """Start sending a topic to a socket, and return the function that stops it."""
        key = f"user:{follower.user_id}" if topic == "mine" else topic
        self._followers.setdefault(key, set()).add(follower)

        def stop() -> None:
            self._followers[key].discard(follower)
            if not self._followers[key]:
                del self._followers[key]

        return stop

    def _anything_changed(self, _text: str) -> None:
        for key in tuple(self._followers):
            self._tell(
                key, {"type": "changed", "topic": "mine" if key.startswith("user:") else key}
            )

    def _session_changed(self, session_id: str) -> None:
        self._tell(f"session:{session_id}", {"type": "changed"})

    def _players_changed(self, user_ids: str) -> None:
        for user_id in user_ids.split():
            self._tell(f"user:{user_id}", {"type": "changed", "topic": "mine"})

    def _tournament_changed(self, tournament_id: str) -> None:
        topic = f"tournament:{tournament_id}"
        if topic in self._followers and topic not in self._hints_due:
            self._hints_due.add(topic)
            runtime.tasks.start(object(), self._hint_after_a_pause(topic))

    async def _hint_after_a_pause(self, topic: str) -> None:
        crowd = len(self._followers.get(topic, ()))
        await asyncio.sleep(max(MIN_SECONDS_BETWEEN_HINTS, crowd / MAX_HINTS_PER_SECOND))
        self._hints_due.discard(topic)
        self._tell(topic, {"type": "changed"})

    def _chat_changed(self, hint: str) -> None:
        room, message_id = hint.split()
        if (topic := f"chat:{room}") in self._followers:
            runtime.tasks.start(object(), self._pass_on_chat(topic, int(message_id)))

    async def _pass_on_chat(self, topic: str, message_id: int) -> None:
        async with self._chat_in_order:
            news, audience = await in_thread(_read_chat, message_id)
            self._tell(topic, news, audience)

    def _tell(self, key: str, message: dict[str, Any], audience: Audience | None = None) -> None:
        if followers := self._followers.get(key):
            text = json.dumps({"topic": key, **message})
            for follower in tuple(followers):
                if audience is None or audience(follower.user_id):
                    follower.push(text)


def _read_chat(message_id: int) -> tuple[dict[str, Any], Audience | None]:
    message = ChatMessage.objects.select_related("author").get(pk=message_id)
    if message.hidden:
        return {"type": "removed", "id": message.pk}, None
    return {"type": "said", "message": messages.as_json(message)}, messages.audience(message)


topics = Topics()
