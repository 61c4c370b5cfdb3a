"""Choosing the external server that a session will run on."""

import re

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.refusal import Refusal
from gameservers.models import SESSION_ID_PATTERN, GameServer


def server_with_room(server_id: str | None, people: int) -> GameServer | None:
    """Return the server if it has room.

    It stays locked, so that its room is not given out twice.
    """
    if not server_id:
        return None
    locked = GameServer.objects.select_for_update()
    if not (re.fullmatch(SESSION_ID_PATTERN, server_id) and locked.filter(pk=server_id).first()):
        raise Refusal.invalid("server", _("There is no such server."))
    server = GameServer.objects.up().with_placed().filter(pk=server_id).first()
    if server is None:
        raise Refusal("server_unavailable", why_unavailable(locked.get(pk=server_id)))
    # The server's own count is believed only when it is higher than the lobby's.
    if max(server.placed, server.players) + people > server.capacity:  # type: ignore[attr-defined]
        problem = _("The server %(name)s is full. Choose another, or try again later.")
        raise Refusal("server_full", problem % {"name": server.name})
    return server


def why_unavailable(server: GameServer) -> str:
    """Return the message that tells players why a server is not listed."""
    if server.revoked:
        return _("That server’s key has been revoked, so it takes no more games. Choose another.")
    if server.disabled or not settings.PARLOUR_SERVER_REGISTRATION:
        return _("This site’s admin has switched that server off. Choose another.")
    if not server.approved:
        return _("That server is waiting for this site’s admin to approve it. Choose another.")
    return _("That server is not answering. Choose another, or try again later.")
