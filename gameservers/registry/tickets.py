"""Tickets are JWTs in which the lobby states who may take which seat in a session."""

import time
from contextlib import suppress
from typing import Any

import jwt
import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from django.utils.translation import gettext as _
from msgspec import Struct

from accounts.models import User
from accounts.refusal import Refusal
from gameservers.models import GameSession
from gameservers.registry import signing_keys
from gameservers.sessions.records import Player

TICKET_LIFETIME_SECONDS = 60
BUILT_IN_AUDIENCE = "built-in"
ANONYMOUS = "anonymous"


class BadTicket(Refusal):
    def __init__(self, message: str = "") -> None:
        usual = _("This ticket is not valid here. Ask the lobby for a new one.")
        super().__init__("bad_ticket", message or usual, 403)


class TicketSession(Struct, frozen=True, omit_defaults=True):
    id: str
    game: str
    options: dict[str, Any]
    turn_seconds: int
    seats: list[Player]
    rated: bool = False
    bank_seconds: int = 0
    teams: tuple[int, ...] | None = None


class Claims(Struct, frozen=True, omit_defaults=True):
    iss: str
    aud: str
    sub: str
    name: str
    exp: int
    seat: int | None
    loadout: str | None
    session: TicketSession
    sid: str | None = None
    """The id of the user's credential, under OpenID Connect's name for a login's id."""
    reported: bool = False
    """Whether the server has reported this session before.

    If so and it lacks it now, it has lost its data.
    """

    @property
    def user_id(self) -> int | None:
        return None if self.sub == ANONYMOUS else int(self.sub)


def issue(
    session: GameSession, user: User | None, issuer: str, credential: str | None = None
) -> str:
    """A ticket for the user's seat, or else to watch."""
    own = session.seat_of(user.pk if user else None)
    players = [Player.of(seat) for seat in session.seat_list]
    claims = Claims(
        iss=issuer,
        aud=session.running_on.id if session.running_on else BUILT_IN_AUDIENCE,
        sub=str(user.pk) if user else ANONYMOUS,
        name=user.name if user else "",
        exp=int(time.time()) + TICKET_LIFETIME_SECONDS,
        seat=own.index if own else None,
        loadout=(own.loadout or None) if own else None,
        session=TicketSession(
            session.id,
            session.game,
            session.options,
            session.turn_seconds,
            players,
            session.rated,
            session.bank_seconds,
            session.teams,
        ),
        sid=credential,
        reported=session.was_reported,
    )
    key_id, key = signing_keys.current()
    return jwt.encode(msgspec.to_builtins(claims), key, "EdDSA", headers={"kid": key_id})


def verify(ticket: str) -> Claims:
    """The claims of a ticket for the built-in server."""
    for key in signing_keys.public_keys():
        with suppress(BadTicket, msgspec.ValidationError):
            return msgspec.convert(decode(ticket, key, BUILT_IN_AUDIENCE), Claims)
    raise BadTicket


def key_id(ticket: str) -> str:
    """The key that a ticket says it was signed with, or "" if it does not say."""
    try:
        return str(jwt.get_unverified_header(ticket).get("kid", ""))
    except (jwt.InvalidTokenError, UnicodeError) as error:
        raise BadTicket from error


def decode(ticket: str, key: Ed25519PublicKey, audience: str) -> dict[str, Any]:
    """The claims of a ticket that this key signed for this server, and that has not expired."""
    try:
        # A lobby whose clock is a second ahead would otherwise seem to issue from the future.
        return jwt.decode(
            ticket, key, ["EdDSA"], {"require": ["exp"], "verify_iat": False}, audience=audience
        )
    except (jwt.InvalidTokenError, UnicodeError) as error:
        raise BadTicket from error
