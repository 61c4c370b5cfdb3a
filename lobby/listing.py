"""Finding sessions."""

import re

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from gameservers.lookup import SECRETS, session_with_seats
from gameservers.models import SESSION_ID_PATTERN, UNDER_WAY, GameSession
from gameservers.refusal import Refusal


def all_sessions() -> QuerySet[GameSession]:
    """Newest first, with their seats and without their secrets."""
    sessions = GameSession.objects.defer(*SECRETS)
    return sessions.prefetch_related("seats", "server").order_by("-created_at")


def public_sessions() -> QuerySet[GameSession]:
    """The public sessions that are open or being played."""
    return all_sessions().filter(public=True, status__in=UNDER_WAY)


def sessions_of(user: User) -> QuerySet[GameSession]:
    """Every session in which the user has a seat, ended or not."""
    return all_sessions().filter(seats__user_id=user.pk)


def get_session(session_id: str, *, for_update: bool = False) -> GameSession:
    if re.fullmatch(SESSION_ID_PATTERN, session_id) and (
        session := session_with_seats(session_id, for_update=for_update)
    ):
        return session
    raise Refusal("not_found", _("There is no such game."), 404)
