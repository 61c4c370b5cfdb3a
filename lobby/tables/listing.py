"""Finding sessions."""

import re
from collections.abc import Collection
from contextlib import suppress

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusal import Refusal
from gameservers.models import (
    SESSION_ID_PATTERN,
    UNDER_WAY,
    GameSession,
    GameSessionQuerySet,
    Seat,
    Status,
)
from lobby.blocks import blocking

SECRET_FIELDS = ("snapshot", "server_seed")
MAX_RECENT_SEATS = 50
MAX_OPEN_SEARCHED = 1000


def all_sessions() -> GameSessionQuerySet:
    """Newest first, with their seats and without their secrets."""
    sessions = GameSession.objects.defer(*SECRET_FIELDS)
    return sessions.prefetch_related("seats", "server").order_by("-created_at")


def public_sessions(
    viewer_id: int | None = None, statuses: Collection[str] = UNDER_WAY
) -> QuerySet[GameSession]:
    """The public sessions, without those that a block bars the viewer from."""
    sessions = all_sessions().filter(public=True, status__in=statuses)
    if viewer_id and (apart := blocking.kept_apart_from(viewer_id)):
        barred = Exists(Seat.objects.filter(session=OuterRef("pk"), user_id__in=apart))
        return sessions.exclude(barred, status=Status.OPEN)
    return sessions


def open_tables_of(game: str) -> QuerySet[GameSession]:
    """An installed game's public tables that can be joined.

    Slow tables wait for weeks, so only the newest of all games' tables are searched.
    """
    newest = public_sessions().filter(status=Status.OPEN).values("pk")[:MAX_OPEN_SEARCHED]
    return all_sessions().filter(pk__in=newest, game=game, listing__isnull=True)


def recent_games_of(user: User) -> list[str]:
    """The slugs of the games at the user's last few tables, the latest first."""
    seats = Seat.objects.filter(user_id=user.pk).order_by("-pk")[:MAX_RECENT_SEATS]
    return list(dict.fromkeys(seats.values_list("session__game", flat=True)))


def sessions_of(user: User) -> QuerySet[GameSession]:
    """Every session in which the user has a seat, ended or not, newest first.

    Seats are made with their session, so the index of a user's seats already has that order.
    """
    seated = all_sessions().filter(seats__user_id=user.pk)
    return seated.annotate(own_seat=F("seats__pk")).order_by("-own_seat")


def finished_sessions_of(user: User) -> QuerySet[GameSession]:
    return with_status(sessions_of(user), Status.FINISHED)


def with_status(own_sessions: QuerySet[GameSession], status: str) -> QuerySet[GameSession]:
    # The status is not tested for equality, because the database would then scan every session that
    # has it, and not just the user's.
    return own_sessions.exclude(status__in=set(Status.values) - {status})


def running_sessions_of(user: User) -> GameSessionQuerySet:
    """Those that are open or being played, found without reading the user's past seats."""
    return all_sessions().under_way_for(user.pk)


def get_session(session_id: str, *, for_update: bool = False) -> GameSession:
    """Return a session with its seats, or raise a `Refusal` if there is none with this id."""
    if re.fullmatch(SESSION_ID_PATTERN, session_id):
        with suppress(GameSession.DoesNotExist):
            if for_update:
                GameSession.objects.select_for_update().values("pk").get(pk=session_id)
            return GameSession.with_seats(session_id)
    raise Refusal("not_found", _("There is no such game."), 404)
