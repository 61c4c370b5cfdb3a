"""Taking someone out of every session and tournament that is under way, or about to be."""

from functools import partial

from accounts.models import User
from gameservers.models import GameSession, Status
from gameservers.sessions import store, transitions
from lobby.matchmaking.models import Challenge, Seek
from lobby.tables import locks, seating
from lobby.tournaments import entering


def withdraw(user: User, reason: str) -> None:
    """Call this in a transaction.

    An external server is told at its next heartbeat, and reports the result.
    """
    # This waits for any request that is seating the user, whose session is then found below.
    locks.lock_players([user.pk])
    entering.withdraw_everywhere(user)
    Seek.objects.filter(user=user).delete()
    Challenge.objects.filter(challenger=user).delete()
    seated = GameSession.objects.filter(seats__user_id=user.pk, ended_at=None)
    for session in seated.select_for_update(of=["self"]).order_by("pk"):
        if session.status == Status.OPEN:
            seating.leave(session.id, user)
        elif session.server_id is None and (seat := session.seat_of(user.pk)):
            store.apply(session.id, partial(transitions.forfeit, seat=seat.index, reason=reason))
