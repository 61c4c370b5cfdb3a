"""Handles a game server's registration, heartbeats and deregistration."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import sanctions, throttles
from accounts.refusal import Refusal
from gameservers.models import Feature, GameServer
from gameservers.registry import address_check, addresses, labels, listings, server_keys

MAX_CHECKS_PER_MINUTE = 60
MAX_HEARTBEATS_PER_MINUTE = 300
MAX_ERROR_LENGTH = 500


def register(server: GameServer, key: str, caller: str, told: Mapping[str, Any]) -> None:
    server_keys.require_open_registry()
    fresh = {"players": 0, "features": [], "last_error": "", "last_error_at": None}
    fields = fresh | _checked(told)
    _prove_and_store_address(server, key, caller, addresses.parse(told["url"]), fields)


def heartbeat(server: GameServer, key: str, caller: str, told: Mapping[str, Any]) -> None:
    throttles.check("heartbeats", server.pk, MAX_HEARTBEATS_PER_MINUTE, 60)
    not_registered = Refusal("not_registered", _("This server is not registered. Register again."))
    if server.heard_at is None:
        raise not_registered
    fields, address = _checked(told), addresses.parse(told.get("url", server.url))
    if address.url != server.url:
        server_keys.require_open_registry()
        _prove_and_store_address(server, key, caller, address, fields)
        return
    # The lobby may have moved to HTTPS since the server registered.
    addresses.require_usable_scheme(address)
    # A heartbeat that arrives after the server has deregistered must not list it again.
    still_here = GameServer.objects.filter(pk=server.pk, heard_at__isnull=False)
    if not still_here.update(**fields, heard_at=timezone.now()):
        raise not_registered


def deregister(server: GameServer) -> None:
    """Take a server off the list. Its sessions stay, because it may only be restarting."""
    GameServer.objects.filter(pk=server.pk).update(heard_at=None, left_at=timezone.now(), players=0)


def note_error(server: GameServer, message: str) -> None:
    """Store an error for the server's owner to read on the hosting page."""
    GameServer.objects.filter(pk=server.pk).update(
        last_error=labels.printable(message, MAX_ERROR_LENGTH), last_error_at=timezone.now()
    )


def why_unlisted(server: GameServer) -> str:
    """Return why a server is not listed although it sends heartbeats, or "" if it is listed."""
    if not settings.PARLOUR_SERVER_REGISTRATION:
        return _("This site does not take other game servers.")
    if sanctions.ban_of(server.owner_id):
        return _("The owner of this server is banned from the lobby.")
    if server.disabled:
        return _("An admin of the lobby has disabled this server.")
    if not server.approved:
        return _("This server is waiting for an admin of the lobby to approve it.")
    return ""


def _checked(told: Mapping[str, Any]) -> dict[str, Any]:
    fields = {name: told[name] for name in ("capacity", "players") if name in told}
    if "name" in told:
        fields["name"] = labels.checked(told["name"], "name")
    if "features" in told:
        # A server that was written for a later release may name features that this one lacks.
        fields["features"] = [name for name in Feature.values if name in told["features"]]
    if "games" in told:
        fields["games"] = listings.checked(told["games"], told.get("built_in_games", ()))
    return fields


def _prove_and_store_address(
    server: GameServer, key: str, caller: str, address: addresses.Address, fields: dict[str, Any]
) -> None:
    addresses.require_usable_scheme(address)
    throttles.check("address checks", str(server.owner_id), MAX_CHECKS_PER_MINUTE, 60)
    address_check.verify(address, key, caller)
    with transaction.atomic():
        # The newest proof takes the address over, so a machine with a new key need not wait for the
        # old one to time out.
        GameServer.objects.filter(url=address.url).update(heard_at=None, left_at=timezone.now())
        GameServer.objects.filter(pk=server.pk, revoked=False).update(
            **fields, url=address.url, heard_at=timezone.now()
        )
