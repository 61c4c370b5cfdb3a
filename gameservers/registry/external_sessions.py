"""The lobby's side of sessions that run on an external server."""

import time
from collections.abc import Collection
from contextlib import suppress
from functools import partial

from django.db.models import Exists, OuterRef, Q

from accounts.credentials import Credential
from accounts.sanctions import Kind, Sanction, users_who_may_play
from gameservers.models import (
    MAX_LIVE_TURN_SECONDS,
    UNDER_WAY,
    GameServer,
    GameSession,
    Seat,
    Status,
)
from gameservers.sessions import store, transitions

REPORT_TIMEOUT_SECONDS = 180
# A server hears of a session only when someone connects, which in a slow game may take days.
SLOW_REPORT_TIMEOUT_SECONDS = 14 * 86400
SERVER_GONE = "server_gone"


def note_running(server: GameServer, session_ids: Collection[str]) -> list[str]:
    """Take a server's list of running sessions, and return those of them that it should end."""
    running = server.sessions.filter(status=Status.PLAYING)
    known = set(running.values_list("pk", flat=True)) & set(session_ids)
    running.filter(pk__in=known).update(reported_at=time.time(), was_reported=True)
    return sorted(set(session_ids) - known)


def banned(server: GameServer) -> list[int]:
    """The users who are seated on a server and may no longer play."""
    seats = Seat.objects.filter(session__server=server, session__status=Status.PLAYING)
    # Look up only these users. Otherwise each heartbeat would read every account on the site.
    welcome = users_who_may_play().filter(pk=OuterRef("user_id"))
    unwelcome = seats.filter(~Exists(welcome)).values_list("user_id", flat=True)
    return sorted({user for user in unwelcome if user})


def muted(server: GameServer) -> list[int]:
    """The users who are seated on a server and may not type text."""
    seats = Seat.objects.filter(session__server=server, session__status=Status.PLAYING)
    mutes = Sanction.objects.in_force().filter(kind=Kind.MUTE, user__in=seats.values("user_id"))
    return sorted(set(mutes.values_list("user", flat=True)))


def revoked(server: GameServer) -> list[str]:
    """The revoked credentials that may have had a ticket for a seat on a server."""
    seats = Seat.objects.filter(session__server=server, session__status=Status.PLAYING)
    earlier = seats.filter(
        user_id=OuterRef("user_id"), session__created_at__lte=OuterRef("revoked_at")
    )
    of_players = Credential.objects.filter(user_id__in=seats.values("user_id"))
    return sorted(of_players.filter(Exists(earlier)).values_list("pk", flat=True))


def end_unreported() -> None:
    """End the sessions that their server has not mentioned for too long."""
    reporting = GameSession.objects.filter(status=Status.PLAYING, server__isnull=False)
    overdue = reporting.filter(
        Q(reported_at__lt=time.time() - SLOW_REPORT_TIMEOUT_SECONDS)
        | Q(
            reported_at__lt=time.time() - REPORT_TIMEOUT_SECONDS,
            turn_seconds__lte=MAX_LIVE_TURN_SECONDS,
        )
    )
    for session_id, server_id, was_reported in overdue.values_list("pk", "server", "was_reported"):
        if was_reported and not GameServer.objects.up().filter(pk=server_id).exists():
            _end(session_id, Status.EXPIRED, SERVER_GONE)
        else:
            _end(session_id, Status.ABORTED, "not_reported")


def end_all(server: GameServer) -> None:
    """End what is under way on a server that will not be heard from again."""
    for session_id in server.sessions.filter(status__in=UNDER_WAY).values_list("pk", flat=True):
        _end(session_id, Status.EXPIRED, SERVER_GONE)


def _end(session_id: str, status: Status, reason: str) -> None:
    with suppress(GameSession.DoesNotExist):
        store.apply(session_id, partial(transitions.end, status=status.value, reason=reason))
