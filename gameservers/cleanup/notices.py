"""Tells open pages about sessions that another process has expired, on a site with no Redis."""

from datetime import timedelta

from django.utils import timezone

from gameservers.models import GameSession, Seat, Status
from gameservers.workers import bus

# A session's end is timestamped before it is committed, so each check overlaps the previous one.
OVERLAP = timedelta(seconds=30)


class ExpiryNotices:
    def __init__(self) -> None:
        self._looked_at = timezone.now()
        self._told: set[str] = set()

    def send(self) -> None:
        now = timezone.now()
        expired = GameSession.objects.filter(status=Status.EXPIRED)
        lately = expired.filter(ended_at__gte=self._looked_at - OVERLAP)
        session_ids = set(lately.values_list("pk", flat=True))
        for session_id in session_ids - self._told:
            seats = Seat.objects.filter(session=session_id)
            bus.session_changed(session_id, seats.values_list("user_id", flat=True))
        self._looked_at, self._told = now, session_ids
