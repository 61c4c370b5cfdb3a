"""Reads one session with its seats, as nearly every request about a session does."""

from django.db import connection

from accounts import plain_sql
from gameservers.models import GameSession, Seat

SECRETS = ("snapshot", "server_seed")


def session_with_seats(
    session_id: str, *, for_update: bool = False, without: tuple[str, ...] = SECRETS
) -> GameSession | None:
    lock = " FOR UPDATE" if for_update and connection.features.has_select_for_update else ""
    session = plain_sql.row(GameSession, f"WHERE id = %s{lock}", session_id, without=without)
    if session is None:
        return None
    seats = session.seats.all()
    # What `prefetch_related` leaves behind, at a fifth of its cost.
    seats._result_cache = plain_sql.rows(Seat, 'WHERE session_id = %s ORDER BY "index"', session_id)
    for seat in seats._result_cache:
        seat.session = session
    vars(session)["_prefetched_objects_cache"] = {"seats": seats}
    return session
