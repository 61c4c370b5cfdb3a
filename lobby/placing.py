"""Choosing the external server that a session will run on."""

import re

from django.utils.translation import gettext as _

from gameservers.models import SESSION_ID_PATTERN, GameServer
from gameservers.refusal import Refusal


def server_with_room(server_id: str | None, people: int) -> GameServer | None:
    """The server, locked until the transaction ends so that its room is not given out twice."""
    if not server_id:
        return None
    locked = GameServer.objects.select_for_update()
    if not (re.fullmatch(SESSION_ID_PATTERN, server_id) and locked.filter(pk=server_id).first()):
        raise Refusal.invalid("server", _("There is no such server."))
    server = GameServer.objects.up().with_placed().filter(pk=server_id).first()
    if server is None:
        problem = _("That server is not answering. Choose another, or try again later.")
        raise Refusal("server_unavailable", problem)
    # A server's own count can only make it fuller.
    if max(server.placed, server.players) + people > server.capacity:  # type: ignore[attr-defined]
        problem = _("The server %(name)s is full. Choose another, or try again later.")
        raise Refusal("server_full", problem % {"name": server.name})
    return server
