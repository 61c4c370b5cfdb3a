"""Admission on a host, where keys, sessions and bans all come from the lobby."""

from collections.abc import Collection

import msgspec

from gameservers.live import revocations
from gameservers.live.admission import Identity
from gameservers.registry.tickets import BadTicket
from gameservers.remote import hosted
from gameservers.remote.offered_games import OfferedGames
from gameservers.remote.ticket_verifier import TicketVerifier
from gameservers.threads import in_thread


class HostGate:
    def __init__(self, credentials: TicketVerifier, offered: OfferedGames) -> None:
        self._verifier = credentials
        self._offered = offered
        self._banned: set[int] = set()
        self._muted: set[int] = set()

    async def redeem(self, ticket: str) -> Identity:
        try:
            claims = msgspec.convert(await self._verifier.verify(ticket), hosted.Ticket)
            return await in_thread(hosted.enter, claims, self._offered)
        except (msgspec.ValidationError, UnicodeError):
            raise BadTicket() from None

    def may_play(self, identity: Identity) -> bool:
        return identity.user_id not in self._banned and not hosted.is_banned(identity)

    def is_muted(self, user_id: int) -> bool:
        return user_id in self._muted

    def mute(self, users: Collection[int | str]) -> None:
        """Take the lobby's latest list of muted users."""
        self._muted = set(map(hosted.user_number, users))

    async def ban(self, users: Collection[int | str]) -> None:
        """Take the lobby's latest list of banned users."""
        self._banned = banned = set(map(hosted.user_number, users))
        if banned:
            await in_thread(hosted.ban, banned)
            await revocations.dismiss_users(dict.fromkeys(banned, BadTicket().message))

    async def revoke(self, credential_ids: Collection[str]) -> None:
        """Take the lobby's latest list of revoked credentials."""
        await in_thread(hosted.store_revoked, credential_ids)
        await revocations.dismiss_credentials(set(credential_ids))
