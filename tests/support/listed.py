"""Servers put straight into the lobby's list, for tests of the pages that show them."""

from django.utils import timezone

from accounts.models import User
from gameservers.models import GameServer
from gameservers.registry import server_keys
from tests.support.clients import unique_name

STONES = {
    "slug": "stones",
    "title": "Stones",
    "seats": {"min": 2, "max": 2},
    "options": {"piles": 3},
    "options_schema": {"properties": {"piles": {"type": "integer", "default": 2}}},
}
SHORT_DICE = {"slug": "dice", "options": {"target": 1000}}


def list_server(name, url, **fields):
    server, _ = server_keys.create(User.objects.create_user(unique_name("Owner")), name)
    usual = {"capacity": 10, "games": [SHORT_DICE, STONES], "heard_at": timezone.now()}
    GameServer.objects.filter(pk=server.pk).update(url=url, **usual | fields)
    server.refresh_from_db()
    return server
