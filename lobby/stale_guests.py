"""Guests who have not come back, and whose names can be given out again."""

from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from gameservers.models import Seat


def stale_guests(before: datetime) -> QuerySet[User]:
    """Those who have been neither seen nor seated since `before`.

    Play over a socket does not move `last_seen`, so a session counts until it has ended. That also
    spares a guest who is looking at a result, and may yet ask for a rematch.
    """
    recent = Q(session__ended_at=None) | Q(session__ended_at__gte=before)
    seated = Exists(Seat.objects.filter(recent, user_id=OuterRef("pk")))
    return User.objects.filter(~seated, is_guest=True, last_seen__lt=before)
