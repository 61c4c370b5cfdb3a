"""Identifies a game socket, from a ticket or from the resume token of an earlier welcome."""

from typing import Any, NamedTuple, Protocol

from django.core import signing

from accounts import access, credentials, sanctions
from gameservers.registry import tickets
from gameservers.registry.tickets import BadTicket
from gameservers.sessions.state import SessionState
from gameservers.threads import in_thread

SALT = "parlour.resume"


class Identity(NamedTuple):
    session_id: str
    seat: int | None
    user_id: int | None
    credential_id: str | None = None
    """The id of the login or API token that asked for the ticket.

    Resume tokens from 0.1.0 lack it.
    """

    @property
    def credential(self) -> str | None:
        if self.user_id is None:
            return None
        return self.credential_id or credentials.unnamed(self.user_id)

    def resume_token(self) -> str:
        return signing.Signer(salt=SALT).sign_object(self)

    def fits(self, state: SessionState) -> bool:
        if state.status == "open" or (state.terms.server_id and not state.has_ended):
            return False
        players = state.terms.players
        return self.seat is None or (
            self.seat < len(players) and players[self.seat].user == self.user_id
        )


class Gate(Protocol):
    """Checks tickets and bans.

    This is the only part in which a host differs from the built-in server.
    """

    async def redeem(self, ticket: str) -> Identity:
        """Return who holds the ticket, or raise `BadTicket`."""

    def may_play(self, identity: Identity) -> bool:
        """Whether the holder may still come in. It may query the database."""

    def is_muted(self, user_id: int) -> bool:
        """Whether a moderator has muted this user. It may query the database."""


class BuiltInGate:
    """The gate of the lobby's own server, which finds keys and bans in the lobby's database."""

    async def redeem(self, ticket: str) -> Identity:
        claims = await in_thread(tickets.verify, ticket)
        return Identity(claims.session.id, claims.seat, claims.user_id, claims.sid)

    def may_play(self, identity: Identity) -> bool:
        if identity.user_id is None:
            return not access.is_private()
        return sanctions.may_play(identity.user_id)

    def is_muted(self, user_id: int) -> bool:
        return sanctions.mute_of(user_id) is not None


async def identify(gate: Gate, ticket: Any, resume: Any) -> Identity:
    """Check the ticket or, if there is none, the resume token. Raises `BadTicket`."""
    try:
        if isinstance(ticket, str):
            identity = await gate.redeem(ticket)
        elif isinstance(resume, str):
            identity = Identity(*signing.Signer(salt=SALT).unsign_object(resume))
        else:
            raise BadTicket()
    except signing.BadSignature:
        raise BadTicket() from None
    if not await in_thread(_may_enter, gate, identity):
        raise BadTicket()
    return identity


def _may_enter(gate: Gate, identity: Identity) -> bool:
    is_revoked = identity.credential and credentials.is_revoked(identity.credential)
    return not is_revoked and gate.may_play(identity)
