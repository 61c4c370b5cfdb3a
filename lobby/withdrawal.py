"""Taking someone out of every session that is under way."""

from functools import partial

from accounts.models import User
from gameservers.live import store, transitions
from gameservers.models import GameSession, Status
from lobby import seating


def withdraw(user: User, reason: str) -> None:
    """Call it in a transaction. An external server hears at its next heartbeat, and reports."""
    seated = GameSession.objects.filter(seats__user_id=user.pk, ended_at=None)
    for session in seated.select_for_update(of=["self"]).order_by("pk"):
        if session.status == Status.OPEN:
            seating.leave(session.id, user)
        elif session.server_id is None and (seat := session.seat_of(user.pk)):
            store.apply(session.id, partial(transitions.forfeit, seat=seat.index, reason=reason))
