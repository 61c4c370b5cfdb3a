"""Who may sit at a rated table, and where it may run."""

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusal import Refusal
from gameservers.models import GameServer


def can_play_rated(user: User | AnonymousUser | None) -> bool:
    return isinstance(user, User) and not user.is_guest


def counts_results_of(server: GameServer | None) -> bool:
    """None is the built-in server."""
    return server is None or (server.trusted and not server.disabled and not server.revoked)


def check_member(user: User | AnonymousUser | None) -> None:
    if not can_play_rated(user):
        message = _("Rated games are for members. Register with a password to become one.")
        raise Refusal("members_only", message, 403)


def check_server(server: GameServer | None) -> None:
    if not counts_results_of(server):
        message = _("This site does not count that server's results. Play a casual game there.")
        raise Refusal("untrusted_server", message)


def no_bots(field: str) -> Refusal:
    return Refusal.invalid(field, _("Bots play casual games only."))
