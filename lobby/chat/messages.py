"""Chat in the lobby and at tables. A room is a session, or None for the lobby."""

import unicodedata
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts import sanctions, throttles
from accounts.models import User
from accounts.refusal import Refusal
from gameservers.models import GameSession
from gameservers.workers import bus
from lobby.blocks import blocking
from lobby.chat.models import ChatMessage
from lobby.tables.models import Removal

TOPIC = "chat"
"""The bus's topic for a new or hidden message. The text is its room's name and its id."""
LOBBY = "lobby"

MAX_LENGTH = 500
MAX_MESSAGES_PER_WINDOW = 10
WINDOW_SECONDS = 15


def say(room: GameSession | None, author: User, text: str) -> ChatMessage:
    if len(text) > MAX_LENGTH:
        problem = _("A message can have %(most)d characters at most.") % {"most": MAX_LENGTH}
        raise Refusal.invalid("text", problem)
    if not (text := one_line(text)):
        raise Refusal.invalid("text", _("Type a message first."))
    if mute := sanctions.mute_of(author):
        raise Refusal("muted", mute.message, 403)
    if room and Removal.objects.filter(session=room, user=author).exists():
        raise Refusal("removed", _("The table's creator has removed you from it."), 403)
    try:
        throttles.check("chat", str(author.pk), MAX_MESSAGES_PER_WINDOW, WINDOW_SECONDS)
    except throttles.Throttled:
        too_fast = _("You are writing too fast. Wait a few seconds.")
        raise Refusal("rate_limited", too_fast, 429) from None
    message = ChatMessage.objects.create(
        session=room,
        author=author,
        text=text,
        from_spectator=room is not None and room.seat_of(author.pk) is None,
    )
    _announce(message)
    return message


def hide(message: ChatMessage) -> bool:
    """Take a message off every page. Returns whether it was showing."""
    was_showing = ChatMessage.objects.filter(pk=message.pk, hidden=False).update(hidden=True)
    _announce(message)
    return bool(was_showing)


def messages(room: GameSession | None, reader_id: int | None) -> QuerySet[ChatMessage]:
    """What a reader is shown of a room."""
    return readable(room, reader_id).exclude(author__in=blocking.blocked_by(reader_id))


def readable(room: GameSession | None, reader_id: int | None) -> QuerySet[ChatMessage]:
    """What a reader may see of a room, including the players whom they have chosen to block."""
    found = ChatMessage.objects.filter(session=room, hidden=False).select_related("author")
    if reader_id in _still_playing(room):
        return found.filter(Q(from_spectator=False) | Q(author=reader_id))
    return found


def kept_from(message: ChatMessage) -> set[int]:
    """The users who may not see a message yet, or do not want to."""
    playing = _still_playing(message.session) if message.from_spectator else set()
    return playing | blocking.blockers_of(message.author_id)


def as_json(message: ChatMessage) -> dict[str, Any]:
    author = message.author
    return {
        "id": message.pk,
        "author": {"id": author.pk, "name": author.name, "is_bot": author.is_bot},
        "text": message.text,
        "from_spectator": message.from_spectator,
        "created_at": message.created_at.isoformat(),
    }


def _announce(message: ChatMessage) -> None:
    bus.publish_on_commit(TOPIC, f"{message.session_id or LOBBY} {message.pk}")


def _still_playing(room: GameSession | None) -> set[int]:
    """Return the players of a running game.

    They must not see spectators' chat, which could coach them.
    """
    if room is None or room.has_ended:
        return set()
    return {seat.user_id for seat in room.seats.all() if seat.user_id is not None}


def one_line(text: str) -> str:
    spaced = (" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)
    return " ".join("".join(spaced).split())
