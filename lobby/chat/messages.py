"""Saying something in a room, and who sees it."""

import unicodedata
from collections.abc import Callable, Iterable
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts import sanctions, throttles
from accounts.models import User
from accounts.refusal import Refusal
from gameservers.models import GameSession
from gameservers.workers import bus
from lobby.blocks import blocking
from lobby.blocks.models import Block
from lobby.chat.models import ChatMessage, Room, TournamentRoom
from lobby.tables.models import Removal

TOPIC = "chat"
"""The bus's topic for a new or hidden message. The text is its room's name and its id."""
LOBBY = "lobby"

MAX_LENGTH = 500
MAX_MESSAGES_PER_WINDOW = 10
WINDOW_SECONDS = 15


def say(room: Room, author: User, text: str) -> ChatMessage:
    if len(text) > MAX_LENGTH:
        problem = _("A message can have %(most)d characters at most.") % {"most": MAX_LENGTH}
        raise Refusal.invalid("text", problem)
    if not (text := one_line(text)):
        raise Refusal.invalid("text", _("Type a message first."))
    sanctions.refuse_if_muted(author)
    session = room if isinstance(room, GameSession) else None
    if session and Removal.objects.filter(session=session, user=author).exists():
        raise Refusal("removed", _("The table's creator has removed you from it."), 403)
    try:
        throttles.check("chat", str(author.pk), MAX_MESSAGES_PER_WINDOW, WINDOW_SECONDS)
    except throttles.Throttled:
        too_fast = _("You are writing too fast. Wait a few seconds.")
        raise Refusal("rate_limited", too_fast, 429) from None
    message = ChatMessage.objects.create(
        session=session,
        tournament_id=room.tournament_id if isinstance(room, TournamentRoom) else None,
        author=author,
        text=text,
        from_spectator=session is not None and session.seat_of(author.pk) is None,
    )
    _announce(message)
    return message


def hide(message: ChatMessage) -> bool:
    """Take a message off every page. Returns whether it was showing."""
    was_showing = ChatMessage.objects.filter(pk=message.pk, hidden=False).update(hidden=True)
    _announce(message)
    return bool(was_showing)


def messages(room: Room, reader_id: int | None) -> QuerySet[ChatMessage]:
    """What a reader is shown of a room."""
    return readable(room, reader_id).exclude(author__in=blocking.blocked_by(reader_id))


def readable(room: Room, reader_id: int | None) -> QuerySet[ChatMessage]:
    """What a reader may see of a room, including the players whom they have chosen to block."""
    found = said_in(room).filter(hidden=False).select_related("author")
    if not isinstance(room, GameSession):
        return found
    if room.tournament_id:
        players = _players(room)
        found = found.exclude(withheld(reader_id, [reader_id] if reader_id in players else players))
    if reader_id in _still_playing(room):
        return found.filter(Q(from_spectator=False) | Q(author=reader_id))
    return found


def said_in(room: Room) -> QuerySet[ChatMessage]:
    if isinstance(room, TournamentRoom):
        return ChatMessage.objects.filter(tournament=room.tournament_id)
    return ChatMessage.objects.filter(session=room, tournament=None)


def withheld(reader_id: int | None, blocked: Iterable[int | None]) -> Q:
    """Match what others said at a tournament's table while they had one of these users blocked.

    Only a tournament seats such players together. The blocked one just meets a silent opponent.
    Spectators are not shown those lines either, or logging out would reveal the block.
    """
    blocks = Block.objects.filter(
        blocker=OuterRef("author"), blocked__in=blocked, created_at__lte=OuterRef("created_at")
    )
    by_a_player = Q(session__tournament_id__isnull=False, from_spectator=False)
    return by_a_player & Q(Exists(blocks)) & ~Q(author=reader_id or 0)


def audience(message: ChatMessage) -> Callable[[int | None], bool]:
    """Return a test of whether a user, or None for a visitor, is to be sent a new message."""
    excluded, session = kept_from(message), message.session
    if session and session.tournament_id and not message.from_spectator:
        players = _players(session)
        if blocked := players & set(blocking.blocked_by(message.author_id)):
            return (players - blocked - excluded).__contains__
    return lambda user_id: user_id not in excluded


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
    room = f"t{message.tournament_id}" if message.tournament_id else message.session_id or LOBBY
    bus.publish_on_commit(TOPIC, f"{room} {message.pk}")


def _still_playing(room: GameSession | None) -> set[int]:
    """Return the players of a running game.

    They must not see spectators' chat, which could coach them.
    """
    return set() if room is None or room.has_ended else _players(room)


def _players(session: GameSession) -> set[int]:
    return {seat.user_id for seat in session.seat_list if seat.user_id is not None}


def one_line(text: str) -> str:
    spaced = (" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)
    return " ".join("".join(spaced).split())
