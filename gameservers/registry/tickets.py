"""Tickets: the lobby's signed word on who may take which seat in a session."""

import time
from typing import Any

import jwt
import msgspec
from msgspec import Struct

from accounts.models import User
from gameservers.models import GameSession
from gameservers.records import Player
from gameservers.registry import keys

TICKET_SECONDS = 60
BUILT_IN_AUDIENCE = "built-in"
ANONYMOUS = "anonymous"


class BadTicket(Exception):
    pass


class TicketSession(Struct, frozen=True):
    id: str
    game: str
    options: dict[str, Any]
    turn_seconds: int
    seats: list[Player]


class Claims(Struct, frozen=True):
    iss: str
    aud: str
    sub: str
    name: str
    exp: int
    seat: int | None
    loadout: str | None
    session: TicketSession

    @property
    def user_id(self) -> int | None:
        return None if self.sub == ANONYMOUS else int(self.sub)


def issue(session: GameSession, user: User | None, issuer: str) -> str:
    """A ticket for the user's seat, or else to watch."""
    own = session.seat_of(user.pk if user else None)
    players = [Player(seat.user_id, seat.name, seat.bot or None) for seat in session.seats.all()]
    claims = Claims(
        iss=issuer,
        aud=session.running_on.id if session.running_on else BUILT_IN_AUDIENCE,
        sub=str(user.pk) if user else ANONYMOUS,
        name=user.name if user else "",
        exp=int(time.time()) + TICKET_SECONDS,
        seat=own.index if own else None,
        loadout=(own.loadout or None) if own else None,
        session=TicketSession(
            session.id, session.game, session.options, session.turn_seconds, players
        ),
    )
    key_id, key = keys.current()
    return jwt.encode(msgspec.to_builtins(claims), key, "EdDSA", headers={"kid": key_id})


def verify(ticket: str) -> Claims:
    """The claims of a ticket for the built-in server."""
    try:
        key_id = jwt.get_unverified_header(ticket).get("kid", "")
        key = keys.public_key(key_id) if key_id.isascii() and key_id.isalnum() else None
        if key is None:
            raise BadTicket
        claims = jwt.decode(ticket, key, ["EdDSA"], audience=BUILT_IN_AUDIENCE)
        return msgspec.convert(claims, Claims)
    except (jwt.InvalidTokenError, msgspec.ValidationError, UnicodeError) as error:
        raise BadTicket from error


def is_welcome(user_id: int) -> bool:
    """Whether the holder of a ticket or a resume token may still play."""
    return User.objects.filter(pk=user_id, is_active=True).exists()
