"""/ws/lobby/. It tells nothing that a visitor could not read on a page, so it needs no login."""

import json
from collections.abc import Callable
from typing import Annotated
from urllib.parse import parse_qs

import msgspec
from django.conf import settings
from django.utils.translation import get_supported_language_variant

from frontend.live.feed import feed
from gameservers.live.socket import Socket

SessionId = Annotated[str, msgspec.Meta(max_length=64)]


class Ping(msgspec.Struct, tag="ping"):
    pass


class Follow(msgspec.Struct, tag="follow"):
    """Replaces what the socket followed before."""

    list: bool = False
    sessions: Annotated[frozenset[SessionId], msgspec.Meta(max_length=50)] = frozenset()


_decoder = msgspec.json.Decoder(Ping | Follow)


class LobbySocket(Socket):
    _unfollow: Callable[[], None] | None = None

    async def opened(self) -> bool:
        return True

    async def received(self, text: str) -> None:
        try:
            message = _decoder.decode(text)
        except msgspec.DecodeError as error:
            self.push(json.dumps({"type": "error", "code": "bad_message", "message": str(error)}))
            return
        if isinstance(message, Ping):
            self.push('{"type": "pong"}')
            return
        self.closed()
        language = self._language() if message.list else None
        self._unfollow = feed.follow(self.push, message.sessions, language)
        self.push('{"type": "following"}')

    def closed(self) -> None:
        if self._unfollow:
            self._unfollow()
            self._unfollow = None

    def _language(self) -> str:
        query = parse_qs(self.scope["query_string"].decode("latin-1"))
        try:
            return get_supported_language_variant(query["language"][0])
        except LookupError:
            return settings.LANGUAGE_CODE
