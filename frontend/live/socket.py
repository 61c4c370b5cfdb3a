"""The lobby's socket, /ws/lobby/.

It sends only what its visitor could read on a page.
"""

import json
from collections.abc import Callable
from typing import Annotated
from urllib.parse import parse_qs

import msgspec
from django.conf import settings
from django.utils.translation import get_supported_language_variant

from frontend.assets import sources
from frontend.live import bell
from frontend.live.feed import Edition, feed
from frontend.live.topics import topics
from games.engine import all_games
from games.engine.plugins import SLUG
from gameservers.live import messages
from gameservers.live.socket import Socket

TOPICS = (
    rf"list(:{SLUG.pattern})?|mine|site|notifications|(session|chat|tournament):[a-z0-9]{{1,32}}"
)
Topic = Annotated[str, msgspec.Meta(pattern=rf"\A({TOPICS})\Z")]


class Follow(messages.Message, tag="follow"):
    """Replaces what the socket followed before."""

    topics: Annotated[frozenset[Topic], msgspec.Meta(max_length=300)] = frozenset()


_decoder = msgspec.json.Decoder(messages.Ping | Follow | bell.Looking)


class LobbySocket(Socket):
    user_id: int | None = None

    def __init__(self) -> None:
        super().__init__()
        self._stops: dict[str, Callable[[], None]] = {}
        self._bell: bell.Bell | None = None

    async def opened(self) -> bool:
        self.user_id = self.scope["user"].pk
        if self.user_id is not None:
            self._bell = bell.Bell(self, self.user_id, self._language())
        return True

    async def received(self, text: str) -> None:
        try:
            message = _decoder.decode(text)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            self.push(messages.error("bad_message", str(error)[:200]))
            return
        if isinstance(message, Follow):
            self._follow(message.topics)
            following = {"topics": sorted(message.topics), "version": sources.version()}
            self.push(json.dumps({"type": "following", **following}))
        elif isinstance(message, bell.Looking):
            if self._bell:
                await self._bell.hear(message)
        else:
            self.push('{"type": "pong"}')

    def closed(self) -> None:
        self._follow(frozenset())
        if self._bell:
            self._bell.close()

    def _follow(self, wanted: frozenset[str]) -> None:
        for topic in self._stops.keys() - wanted:
            self._stops.pop(topic)()
        for topic in wanted - self._stops.keys():
            kind, _, game = topic.partition(":")
            if kind == "list" and (not game or game in all_games()):
                self._stops[topic] = feed.follow(self, Edition(self._language(), game or None))
            elif topic == bell.TOPIC and self._bell:
                self._stops[topic] = self._bell.follow()
            else:
                self._stops[topic] = topics.follow(self, topic)

    def _language(self) -> str:
        query = parse_qs(self.scope["query_string"].decode("latin-1"))
        try:
            return get_supported_language_variant(query["language"][0])
        except LookupError:
            return settings.LANGUAGE_CODE
