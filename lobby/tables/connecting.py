"""Sends a player or a spectator on to the server where a session runs."""

from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import credentials
from accounts.models import User
from accounts.refusal import Refusal
from gameservers.live.routing import PLAY_PATH
from gameservers.models import GameSession
from gameservers.registry import tickets


class Connection(NamedTuple):
    url: str
    ticket: str


def connection(request: HttpRequest, session: GameSession) -> Connection:
    if any(seat.is_free for seat in session.seat_list):
        if session.has_ended:
            raise Refusal("ended", _("This table has closed."))
        raise Refusal("not_started", _("This table is still waiting for players."))
    user = request.user if isinstance(request.user, User) else None
    origin = request.build_absolute_uri("/").rstrip("/")
    credential = credentials.of_request(request, user) if user else None
    ticket = tickets.issue(session, user, settings.PARLOUR_PUBLIC_URL or origin, credential)
    if server := session.running_on:
        origin = server.url.rstrip("/")
    return Connection(f"ws{origin.removeprefix('http')}/{PLAY_PATH}", ticket)
