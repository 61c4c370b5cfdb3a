"""The socket /ws/notifications/, on which a program waits for its user's notifications."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Annotated, Any

import msgspec
from django.conf import settings
from django.db import Error
from django.db.models import Max, Q
from django.urls import path
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import credentials, sanctions
from accounts.models import Token
from gameservers.live import messages
from gameservers.live.consumer import HELLO_TIMEOUT_SECONDS
from gameservers.live.socket import CLOSE_LIMIT, CLOSE_REFUSED, Socket
from gameservers.threads import in_thread
from gameservers.workers import bus
from lobby.notifications import inbox, listing, wording
from lobby.notifications.models import Notification

# A hint may be lost, and a command that runs without Redis sends none.
RECHECK_SECONDS = 15
BATCH = 100
# On PostgreSQL a lower id may be committed after a higher one, so recent ones are read again.
OVERLAP = timedelta(seconds=60)


class Hello(messages.Message, tag="hello"):
    # This accepts any type, so that a malformed token gets `bad_token` and not `bad_message`.
    token: Any = None
    after: Annotated[int, msgspec.Meta(ge=0, le=2**53)] | None = None
    language: Any = None


_decoder = msgspec.json.Decoder(Hello | messages.Ping)


class Cursor:
    """Reads each of a user's notifications after an id exactly once."""

    def __init__(self, user_id: int, after: int | None, language: str) -> None:
        self._user_id, self._language = user_id, language
        if after is None:
            after = Notification.objects.filter(user=user_id).aggregate(id=Max("pk"))["id"] or 0
        self._start = self._latest = after
        self._recently_read: dict[int, datetime] = {}

    def read(self) -> list[dict[str, Any]]:
        lately = timezone.now() - OVERLAP
        self._recently_read = {key: at for key, at in self._recently_read.items() if at >= lately}
        unread = listing.notifications_of(self._user_id).filter(
            Q(pk__gt=self._latest) | Q(created_at__gte=lately), pk__gt=self._start
        )
        batch = list(unread.exclude(pk__in=self._recently_read)[:BATCH])
        self._recently_read |= {each.pk: each.created_at for each in batch}
        self._latest = max([self._latest, *(each.pk for each in batch)])
        with translation.override(self._language):
            return [wording.as_json(each) for each in batch]


class NotificationSocket(Socket):
    def __init__(self) -> None:
        super().__init__()
        self._has_news = asyncio.Event()
        self._sender: asyncio.Task[None] | None = None
        self._stops: list[Callable[[], None]] = []

    async def opened(self) -> bool:
        loop = asyncio.get_running_loop()
        self._hello_timer = loop.call_later(HELLO_TIMEOUT_SECONDS, self.close, CLOSE_LIMIT)
        return True

    async def received(self, text: str) -> None:
        try:
            message = _decoder.decode(text)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            self.refuse("bad_message", str(error)[:200])
            return
        if isinstance(message, messages.Ping):
            self.push('{"type": "pong"}')
        elif self._sender:
            self.refuse("bad_message", _("This socket has already said hello."))
        else:
            await self._hello(message)

    def closed(self) -> None:
        self._hello_timer.cancel()
        for stop in self._stops:
            stop()
        if self._sender:
            self._sender.cancel()

    async def _hello(self, hello: Hello) -> None:
        token = await in_thread(_valid_token, hello.token)
        if token is None:
            self.refuse("bad_token", _("This token is not valid. It may have been revoked."))
            self.close(CLOSE_REFUSED)
            return
        self.credential = credentials.of_token(token)
        if not self.count_as(token.user_id):
            return
        known = hello.language in [code for code, _name in settings.LANGUAGES]
        language = hello.language if known else settings.LANGUAGE_CODE
        cursor = await in_thread(Cursor, token.user_id, hello.after, language)
        self._stops = [
            bus.subscribe(topic, lambda _text: self._has_news.set())
            for topic in (inbox.topic_of(token.user_id), bus.MISSED)
        ]
        self._hello_timer.cancel()
        self.push('{"type": "welcome"}')
        self._sender = asyncio.create_task(self._keep_sending(cursor))

    async def _keep_sending(self, cursor: Cursor) -> None:
        while self.is_open:
            self._has_news.clear()
            # The scheduler reports a database that is away.
            with suppress(Error):
                while batch := await in_thread(cursor.read):
                    for notification in batch:
                        self.push(messages.encode({"type": "notification", **notification}))
            with suppress(TimeoutError):
                await asyncio.wait_for(self._has_news.wait(), RECHECK_SECONDS)


def _valid_token(secret: Any) -> Token | None:
    token = Token.objects.find(secret) if isinstance(secret, str) else None
    if token is None or not sanctions.may_play(token.user_id):
        return None
    token.user.mark_seen()
    return token


urlpatterns: list[Any] = [path("ws/notifications/", NotificationSocket.as_asgi())]
