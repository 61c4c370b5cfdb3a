"""Who is online, worked out from the database alone so that every worker gives the same answer."""

import time

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import LAST_SEEN_PRECISION, User
from gameservers.models import Attendance, Seat
from gameservers.workers.heartbeat import HEARTBEAT_TIMEOUT_SECONDS


def users() -> QuerySet[User]:
    """Return the users who are connected to a seat, or have recently used a page or the API."""
    attended = Attendance.objects.filter(
        worker__beat_at__gt=time.time() - HEARTBEAT_TIMEOUT_SECONDS
    )
    rows = attended.values_list("session", "seats")
    connected = {(session_id, index) for session_id, indexes in rows for index in indexes}
    seats = Seat.objects.filter(session__in=attended.values("session"))
    playing = {
        user_id
        for session_id, index, user_id in seats.values_list("session", "index", "user_id")
        if (session_id, index) in connected
    }
    lately = timezone.now() - 2 * LAST_SEEN_PRECISION
    return User.objects.filter(Q(pk__in=playing) | Q(last_seen__gte=lately), is_active=True)
