"""Stores and reads what a player has seen. It is the same on all their devices."""

from collections.abc import Collection

from django.db.models import Count, Exists, OuterRef
from django.db.models.functions import Greatest
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusal import Refusal
from gameservers.models import GameSession
from lobby.blocks import blocking
from lobby.chat.models import ChatMessage
from lobby.visits.models import Visit


def last_visit(session: GameSession, user_id: int) -> Visit:
    """Return the visit, or an unsaved one in which nothing was seen."""
    return Visit.objects.filter(session=session, user=user_id).first() or Visit()


def mark_seen(session: GameSession, user: User, seq: int, message_id: int) -> None:
    """Move the marks forward. A device that has fallen behind cannot move them back."""
    if session.seat_of(user.pk) is None:
        raise Refusal("not_seated", _("You have no seat at this table."), 403)
    Visit.objects.bulk_create([Visit(session=session, user=user)], ignore_conflicts=True)
    Visit.objects.filter(session=session, user=user).update(
        seq=Greatest("seq", seq), message_id=Greatest("message_id", message_id)
    )


def unread_messages(user: User, session_ids: Collection[str]) -> dict[str | None, int]:
    """Count what the other players have said at each of these tables since the user last read."""
    read = Visit.objects.filter(
        user=user, session=OuterRef("session"), message_id__gte=OuterRef("pk")
    )
    said = ChatMessage.objects.filter(session__in=session_ids, hidden=False, from_spectator=False)
    by_others = said.exclude(author=user).exclude(author__in=blocking.blocked_by(user.pk))
    return dict(by_others.filter(~Exists(read)).values_list("session").annotate(Count("pk")))
