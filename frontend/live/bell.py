"""Keeps one open page's bell current, and notes what its user is looking at.

When a notification changes, the page is told, and answers with `Looking`. Only that answer marks
anything as read, so a page whose connection has died cannot swallow a notification.
"""

import json
import re
import uuid
from collections.abc import Callable
from typing import Annotated, Any

from django.conf import settings
from msgspec import Meta

from gameservers.live import messages
from gameservers.live.runtime import runtime
from gameservers.live.socket import Socket
from gameservers.threads import in_thread
from gameservers.workers import bus
from lobby.notifications import inbox, listing, preferences, subscriptions, viewing
from lobby.site.times import is_known_zone

TOPIC = "notifications"
CHANGED = json.dumps({"topic": TOPIC, "type": "changed"})
# This is shorter than any session's id.
TOURNAMENT_PAGE = re.compile(r"t([0-9]{1,12})")


class Looking(messages.Message, tag="looking"):
    at: Annotated[str, Meta(pattern=r"\A[a-z0-9]{0,16}\Z")] | None = None
    """A session's id, `t` and a tournament's id, or "" for another page. None if it is hidden."""
    time_zone: str = ""


class Bell:
    def __init__(self, socket: Socket, user_id: int, language: str) -> None:
        self._socket, self._user_id, self._language = socket, user_id, language
        self._page_id = uuid.uuid4()
        self._looking_at: str | None = None

    def follow(self) -> Callable[[], None]:
        """Start telling the page of changes, and return the function that stops that."""
        stops = [
            bus.subscribe(topic, lambda _text: self._socket.push(CHANGED))
            for topic in (inbox.topic_of(self._user_id), bus.MISSED)
        ]

        def stop() -> None:
            for each in stops:
                each()

        return stop

    async def hear(self, looking: Looking) -> None:
        self._socket.push(json.dumps(await in_thread(self._answer, looking)))

    def close(self) -> None:
        if self._looking_at is not None:
            runtime.tasks.start(self._page_id, in_thread(viewing.end, self._page_id))

    def _answer(self, looking: Looking) -> dict[str, Any]:
        if looking.at != self._looking_at:
            self._note(looking)
        if tournament := TOURNAMENT_PAGE.fullmatch(looking.at or ""):
            inbox.mark_tournament_read(self._user_id, int(tournament[1]))
        elif looking.at:
            inbox.mark_read([self._user_id], session=looking.at)
        return {
            "topic": TOPIC,
            "type": "unread",
            "count": listing.unread_count(self._user_id),
            "is_subscribed": subscriptions.is_subscribed(self._socket.credential),
        }

    def _note(self, looking: Looking) -> None:
        has_arrived, self._looking_at = self._looking_at is None, looking.at
        if looking.at is None:
            viewing.end(self._page_id)
            return
        viewing.begin(self._page_id, runtime.worker_id, self._user_id, looking.at)
        if has_arrived:
            zone = looking.time_zone if is_known_zone(looking.time_zone) else settings.TIME_ZONE
            preferences.follow_browser(self._user_id, self._language, zone)
