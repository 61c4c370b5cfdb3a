"""The keys that let someone run a game server for this lobby. One key is one server."""

import secrets

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import bearer, throttles
from accounts.models import User
from accounts.refusal import Refusal
from gameservers.models import GameServer
from gameservers.registry import external_sessions, labels

MAX_KEYS_PER_HOUR = 30


def create(user: User, name: str) -> tuple[GameServer, str]:
    """A new server and its key, which cannot be recovered later."""
    require_open_registry()
    if user.is_guest:
        raise Refusal("guest", _("Hosting a server needs an account with a password."), 403)
    name = labels.checked(name, "name")
    # Revoked servers are kept, so without this one user could fill the table.
    throttles.check("server keys", str(user.pk), MAX_KEYS_PER_HOUR, 3600)
    key = f"parlour_server_{secrets.token_hex(32)}"
    with transaction.atomic():
        # Locking the owner keeps two requests at once within the limit.
        User.objects.select_for_update().get(pk=user.pk)
        _require_room(user)
        server = GameServer.objects.create(
            owner=user,
            name=name,
            key_digest=bearer.digest(key),
            approved=not settings.PARLOUR_SERVER_APPROVAL,
        )
    return server, key


def find(key: str) -> GameServer | None:
    usable = GameServer.objects.filter(revoked=False, owner__is_active=True)
    return usable.filter(key_digest=bearer.digest(key)).first()


def revoke(server: GameServer) -> None:
    """Make the key worthless for good, free the address, and end the server's sessions."""
    GameServer.objects.filter(pk=server.pk).update(
        revoked=True, heard_at=None, left_at=timezone.now()
    )
    server.refresh_from_db()
    external_sessions.end_all(server)


def require_open_registry() -> None:
    if not settings.PARLOUR_SERVER_REGISTRATION:
        raise Refusal("registration_off", _("This site does not take other game servers."), 403)


def _require_room(user: User) -> None:
    limit = settings.PARLOUR_SERVER_KEYS_PER_USER
    held = GameServer.objects.filter(owner=user, revoked=False).count()
    if settings.PARLOUR_RATE_LIMITS and held >= limit:
        message = ngettext(
            "You can have %(limit)d server key. Revoke it to make another.",
            "You can have %(limit)d server keys. Revoke one to make another.",
            limit,
        )
        raise Refusal("too_many_keys", message % {"limit": limit})
