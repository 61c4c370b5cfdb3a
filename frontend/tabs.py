"""Works out a visitor's tabs.

A user's are stored in the database, and an anonymous visitor's in a cookie. Slow games have no
stored tabs, since a player may have hundreds and each tab holds a socket.
"""

import re
import time
from collections import defaultdict
from datetime import timedelta
from typing import Literal, TypedDict

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from frontend import boards
from frontend.models import Tab
from gameservers.models import SESSION_ID_PATTERN, UNDER_WAY, GameSession, Seat
from gameservers.sessions.progress import progress_of
from lobby.tables.listing import all_sessions, running_sessions_of

COOKIE = "tabs"
MAX_TABS = 40
# Stored tabs outlive their games, so only a user's latest are read.
MAX_STORED_TABS = 200
KEPT_AFTER_END = timedelta(hours=1)


class Description(TypedDict):
    id: str
    url: str
    title: str
    names: list[str]
    icon: str
    status: str
    seated: bool


class TurnAlert(Description):
    owes: Literal["ready", "move"] | None
    seat: int
    players: list[str]
    """By seat."""


def describe(session: GameSession, user_id: int | None) -> Description:
    own = session.seat_of(user_id)
    watching = own is None and session.status == "playing"
    return {
        "id": session.id,
        "url": reverse("session", args=[session.id]) + ("?watch" if watching else ""),
        "title": session.title,
        "names": [seat.name for seat in session.seat_list if seat != own and not seat.is_free],
        "icon": boards.icon_url(session),
        "status": session.status,
        "seated": own is not None,
    }


def tabs_of(request: HttpRequest) -> list[Description]:
    """Oldest first. Past the limit, the visitor's own running games are the ones kept."""
    ids = set(_in_cookie(request))
    playing: set[str] = set()
    closed: dict[str, str] = {}
    wanted = Q(ended_at=None) | Q(ended_at__gt=timezone.now() - KEPT_AFTER_END)
    if isinstance(request.user, User):
        playing = set(running_sessions_of(request.user).live().values_list("pk", flat=True))
        stored = Tab.objects.filter(user=request.user).order_by("-pk")[:MAX_STORED_TABS]
        closed = dict(stored.values_list("session_id", "closed_while"))
    sessions = [
        session
        for session in all_sessions().filter(wanted, pk__in={*ids, *playing, *closed})
        if not closed.get(session.id)
        or (session.id in playing and closed[session.id] != session.status)
    ]
    kept = sorted(sessions, key=lambda session: session.id not in playing)[:MAX_TABS]
    kept.sort(key=lambda session: session.created_at)
    return [describe(session, request.user.pk) for session in kept]


def turn_alerts_of(request: HttpRequest) -> list[TurnAlert]:
    """Return what each of the user's running games awaits, for a page that shows no table."""
    user_id = request.user.pk
    own = [tab for tab in tabs_of(request) if tab["seated"] and tab["status"] in UNDER_WAY]
    # The lobby does not know whose turn it is on an external server.
    progress = {
        session.id: progress_of(session, time.time())
        for session in GameSession.objects.filter(pk__in=[tab["id"] for tab in own])
        if session.server_id is None and not session.failure
    }
    players: dict[str, list[str]] = defaultdict(list)
    own_seats: dict[str, int] = {}
    for seat in Seat.objects.filter(session__in=[tab["id"] for tab in own]).defer("loadout"):
        players[seat.session_id].append(seat.name)
        if seat.user_id == user_id:
            own_seats[seat.session_id] = seat.index
    return [
        {
            **tab,
            "owes": progress[key].owed_by(own_seats[key]) if key in progress else None,
            "seat": own_seats[key],
            "players": players[key],
        }
        for tab in own
        if (key := tab["id"]) in own_seats
    ]


def store(
    request: HttpRequest, response: HttpResponse, session: GameSession, *, is_open: bool
) -> None:
    before = _in_cookie(request)
    ids = [other for other in before if other != session.id]
    if isinstance(request.user, User):
        tab = Tab(
            user=request.user, session=session, closed_while="" if is_open else session.status
        )
        Tab.objects.bulk_create(
            [tab],
            update_conflicts=True,
            unique_fields=["user", "session"],
            update_fields=["closed_while"],
        )
    elif is_open:
        ids.append(session.id)
    if ids != before:
        value = ".".join(ids[-MAX_TABS:])
        response.set_cookie(
            COOKIE, value, secure=request.is_secure(), httponly=True, samesite="Lax"
        )


def _in_cookie(request: HttpRequest) -> list[str]:
    return re.findall(SESSION_ID_PATTERN, request.COOKIES.get(COOKIE, ""))[-MAX_TABS:]
