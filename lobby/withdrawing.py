"""Takes a user out of everything that is under way."""

from contextlib import suppress
from functools import partial

from accounts.models import User
from gameservers.live import store, transitions
from gameservers.models import UNDER_WAY, GameSession, Seat, Status
from gameservers.refusal import Refusal
from lobby import seating


def withdraw(user: User, reason: str) -> None:
    """Free their waiting seats and forfeit their games.

    An external server forfeits them itself, when the reply to its next heartbeat names them.
    """
    seats = Seat.objects.filter(user_id=user.pk, session__status__in=UNDER_WAY)
    for session_id in list(
        seats.filter(session__status=Status.OPEN).values_list("session", flat=True)
    ):
        # One that has just started is found below.
        with suppress(Refusal):
            seating.leave(session_id, user)
    playing = seats.filter(session__status=Status.PLAYING, session__server=None)
    for running_id, index in list(playing.values_list("session", "index")):
        with suppress(GameSession.DoesNotExist):
            store.apply(running_id, partial(transitions.forfeit, seat=index, reason=reason))
