"""Stores and reads what a player has seen. It is the same on all their devices."""

from collections.abc import Collection
from typing import Any

from django.db.models import Count, Exists, OuterRef
from django.db.models.functions import Greatest
from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusal import Refusal
from gameservers.models import GameSession
from gameservers.sessions.news import News
from gameservers.signals import slow_session_changed
from lobby.blocks import blocking
from lobby.chat import messages
from lobby.chat.models import ChatMessage
from lobby.visits.models import Visit


def last_visit(session: GameSession, user_id: int) -> Visit:
    """Return the visit, or an unsaved one in which nothing was seen."""
    return Visit.objects.filter(session=session, user=user_id).first() or Visit()


def mark_seen(session: GameSession, user: User, seq: int, message_id: int) -> None:
    """Move the marks forward. A device that has fallen behind cannot move them back."""
    if session.seat_of(user.pk) is None:
        raise Refusal("not_seated", _("You have no seat at this table."), 403)
    _advance(session.id, user.pk, seq, message_id)


@receiver(slow_session_changed)
def mark_own_move_seen(news: News, **kwargs: Any) -> None:
    """A player may leave as soon as they have moved, before their page can say what it showed."""
    if news.mover is not None and (user_id := news.players[news.mover].user):
        _advance(news.session_id, user_id, news.seq)


def unread_messages(user: User, session_ids: Collection[str]) -> dict[str | None, int]:
    """Count what the other players have said at each of these tables since the user last read."""
    read = Visit.objects.filter(
        user=user, session=OuterRef("session"), message_id__gte=OuterRef("pk")
    )
    said = ChatMessage.objects.filter(session__in=session_ids, hidden=False, from_spectator=False)
    by_others = said.exclude(author=user).exclude(author__in=blocking.blocked_by(user.pk))
    by_others = by_others.exclude(messages.withheld(user.pk, [user.pk]))
    return dict(by_others.filter(~Exists(read)).values_list("session").annotate(Count("pk")))


def _advance(session_id: str, user_id: int, seq: int, message_id: int = 0) -> None:
    visit = Visit(session_id=session_id, user_id=user_id)
    Visit.objects.bulk_create([visit], ignore_conflicts=True)
    Visit.objects.filter(session=session_id, user=user_id).update(
        seq=Greatest("seq", seq), message_id=Greatest("message_id", message_id)
    )
