"""Who a socket is: from a ticket, or from the resume token of an earlier welcome."""

from typing import Any, NamedTuple

from django.core import signing
from django.utils.translation import gettext as _

from gameservers.live.state import SessionState
from gameservers.refusal import Refusal
from gameservers.registry import tickets

SALT = "parlour.resume"


class Identity(NamedTuple):
    session_id: str
    seat: int | None
    user_id: int | None

    def resume_token(self) -> str:
        return signing.Signer(salt=SALT).sign_object(self)

    def fits(self, state: SessionState) -> bool:
        if state.status == "open" or (state.terms.server_id and not state.has_ended):
            return False
        players = state.terms.players
        return self.seat is None or (
            self.seat < len(players) and players[self.seat].user == self.user_id
        )


def bad_ticket() -> Refusal:
    return Refusal("bad_ticket", _("This ticket is not valid here. Ask the lobby for a new one."))


def identify(ticket: Any, resume: Any) -> Identity:
    """Check one of the two credentials. It may query the database."""
    try:
        if isinstance(ticket, str):
            claims = tickets.verify(ticket)
            identity = Identity(claims.session.id, claims.seat, claims.user_id)
        elif isinstance(resume, str):
            identity = Identity(*signing.Signer(salt=SALT).unsign_object(resume))
        else:
            raise bad_ticket()
    except (tickets.BadTicket, signing.BadSignature):
        raise bad_ticket() from None
    if identity.user_id is not None and not tickets.is_welcome(identity.user_id):
        raise bad_ticket()
    return identity
