"""What a host needs to check a ticket: its own id and the lobby's public keys."""

import asyncio
import time
from contextlib import suppress
from typing import Any

import jwt

from gameservers.registry import tickets
from gameservers.remote.lobby_client import SHORT_TIMEOUT_SECONDS, LobbyClient, LobbyError
from gameservers.remote.models import Registration
from gameservers.threads import in_thread

# Anyone can send a ticket with a made-up key id, so fetching the keys again is rate-limited.
REFETCH_BURST = 3
REFETCH_SECONDS = 5
# The keys are fetched this often, so that one which the lobby has withdrawn stops working here too.
STALE_SECONDS = 60


class TicketVerifier:
    def __init__(self, lobby: LobbyClient) -> None:
        self.server_id = ""
        self._lobby = lobby
        self._has_id = asyncio.Event()
        self._jwks: dict[str, Any] = {}
        self._keys: list[jwt.PyJWK] = []
        self._fetching = asyncio.Lock()
        self._fresh_until = self._allowance_full_at = 0.0

    async def load(self) -> None:
        stored = await in_thread(Registration.objects.first)
        if stored is not None:
            self.server_id = stored.server_id
            self._jwks, self._keys = stored.jwks, _signing_keys(stored.jwks)
        if self.server_id:
            self._has_id.set()

    async def set_id(self, server_id: str) -> None:
        await in_thread(_store, {"server_id": server_id})
        self.server_id = server_id
        self._has_id.set()

    async def keep_fresh(self) -> None:
        async with self._fetching:
            if time.monotonic() >= self._fresh_until:
                await self._fetch()

    async def verify(self, ticket: str) -> dict[str, Any]:
        """The claims of a ticket for this server. Raises `BadTicket`."""
        key_id = tickets.key_id(ticket)
        if not self.server_id:
            # The lobby may hand out a ticket while its reply to the registration is on its way.
            with suppress(TimeoutError):
                await asyncio.wait_for(self._has_id.wait(), SHORT_TIMEOUT_SECONDS)
        try:
            return self._decode(ticket, key_id)
        except tickets.BadTicket:
            if any(key.key_id == key_id for key in self._keys if key_id):
                raise
        known = self._keys
        async with self._fetching:
            # Another fetch may have brought the key while this one waited for the lock.
            if self._keys is not known:
                with suppress(tickets.BadTicket):
                    return self._decode(ticket, key_id)
            if self._may_refetch():
                await self._fetch()
        return self._decode(ticket, key_id)

    def _decode(self, ticket: str, key_id: str) -> dict[str, Any]:
        # A key id is optional, in a ticket and in a key set.
        for key in self._keys if self.server_id else ():
            if not key_id or key.key_id in (key_id, None):
                with suppress(tickets.BadTicket):
                    return tickets.decode(ticket, key.key, self.server_id)
        raise tickets.BadTicket

    def _may_refetch(self) -> bool:
        now = time.monotonic()
        full_at = max(self._allowance_full_at, now) + REFETCH_SECONDS
        if full_at > now + REFETCH_BURST * REFETCH_SECONDS:
            return False
        self._allowance_full_at = full_at
        return True

    async def _fetch(self) -> None:
        try:
            jwks = await self._lobby.jwks()
        except LobbyError:
            return
        if keys := _signing_keys(jwks):
            if jwks != self._jwks:
                await in_thread(_store, {"jwks": jwks})
                self._jwks, self._keys = jwks, keys
            self._fresh_until = time.monotonic() + STALE_SECONDS


def _signing_keys(jwks: dict[str, Any]) -> list[jwt.PyJWK]:
    try:
        return [key for key in jwt.PyJWKSet.from_dict(jwks).keys if key.key_type == "OKP"]
    except (jwt.PyJWTError, ValueError, TypeError, AttributeError):
        return []


def _store(fields: dict[str, Any]) -> None:
    Registration.objects.update_or_create(pk=1, defaults=fields)
