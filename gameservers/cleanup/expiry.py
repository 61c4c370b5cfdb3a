"""Decides whether a session has expired.

The admin's filter, the preview and clean-up all use this.
"""

from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import msgspec
from django.db import transaction
from django.db.models import Count, OuterRef, Subquery
from django.utils.translation import gettext_lazy as _

from games.engine import all_games
from gameservers.models import UNDER_WAY, GameSession, GameSessionQuerySet, Seat, Status
from gameservers.registry.external_sessions import REPORT_TIMEOUT_SECONDS, SERVER_GONE
from gameservers.sessions import clock_transitions, store, transitions
from gameservers.sessions.agreement_transitions import MAX_PAUSE_SECONDS
from gameservers.sessions.clocks import READY_TIMEOUT_SECONDS, TimeControl
from gameservers.sessions.pacing import MAX_PACING_DELAY_SECONDS
from gameservers.sessions.progress import progress_of
from gameservers.workers.heartbeat import Uptime, uptime

WAITING_ROOM_TIMEOUT_SECONDS = 3600
SLOW_WAITING_ROOM_TIMEOUT = timedelta(days=14)
# Time-outs end a game that everyone has left in fewer rounds than this.
MAX_IDLE_ROUNDS = clock_transitions.TIMEOUTS_TO_FORFEIT + 2
# A turn can outlast its clock by two pacing delays and a late run of the scheduler.
TURN_SLACK_SECONDS = 2 * MAX_PACING_DELAY_SECONDS + 4
# The lobby cannot see an external server's outages, so it allows this much extra time.
EXTERNAL_SLACK_SECONDS = 3600

REASONS = {
    "unfilled": _("Nobody filled it for an hour"),
    "slow_unfilled": _("Nobody filled it for two weeks"),
    "overdue": _("It has run for longer than all its turns could take"),
    "stalled": _("Nobody has moved for several full rounds"),
    SERVER_GONE: _("Its server is gone"),
}


class Expired(NamedTuple):
    session: GameSession
    reason: str

    @property
    def why(self) -> str:
        return str(REASONS[self.reason])


def find() -> list[Expired]:
    """The sessions that have expired, oldest first. It reads no slow game that is in play."""
    up = uptime()
    if up is None:
        return []
    long_open = _candidates().filter(status=Status.OPEN, created_at__lt=_slow_table_cutoff(up))
    sessions = chain(_candidates().live().iterator(), long_open.slow())
    found = [Expired(session, reason) for session in sessions if (reason := _reason(session, up))]
    return sorted(found, key=lambda expired: expired.session.created_at)


def expire(session_id: str) -> Expired | None:
    """End a session if it is still expired. If two callers race, one of them gets None."""
    up = uptime()
    with transaction.atomic():
        # The lock keeps out a move, a join or a server's report between the check and the end.
        locked = GameSession.objects.select_for_update().filter(pk=session_id).only("pk").first()
        session = locked and _candidates().filter(pk=session_id).first()
        if not (up and session and (reason := _reason(session, up))):
            return None
        store.apply(session_id, partial(transitions.end, status="expired", reason=reason))
    return Expired(session, reason)


def _candidates() -> GameSessionQuerySet:
    seats = Seat.objects.filter(session=OuterRef("pk")).order_by().values("session")
    # A session that was set aside waits for a moderator, and its time stands still.
    sessions = GameSession.objects.filter(status__in=UNDER_WAY, failure="").select_related("server")
    return sessions.annotate(seat_count=Subquery(seats.annotate(n=Count("pk")).values("n")))


def _slow_table_cutoff(up: Uptime) -> datetime:
    return datetime.fromtimestamp(up.until, UTC) - SLOW_WAITING_ROOM_TIMEOUT


def _reason(session: Any, up: Uptime) -> str | None:
    if session.is_slow:
        # Once it has begun, only its own clocks end a slow game.
        is_unfilled = session.status == Status.OPEN and session.created_at < _slow_table_cutoff(up)
        return "slow_unfilled" if is_unfilled else None
    if _server_is_gone(session, up):
        return SERVER_GONE
    progress = progress_of(session, up.until)
    # A paused session cannot expire. The scheduler ends the pause, which does not count as running
    # time.
    if progress.is_paused:
        return None
    running = progress.running_time
    created_at = session.created_at.timestamp()
    elapsed, idle = running.elapsed(created_at, up.until), running.idle(created_at, up.until)
    if session.status == Status.OPEN:
        return "unfilled" if elapsed > WAITING_ROOM_TIMEOUT_SECONDS else None

    seats = session.seat_count or 1
    turn = TimeControl.of(session).max_turn_seconds + TURN_SLACK_SECONDS
    ready_check = READY_TIMEOUT_SECONDS + TURN_SLACK_SECONDS
    turns = _max_turns(session, seats)
    if session.server_id:
        # The lobby sees no moves on an external server, so it can expire only a game with a maximum
        # number of turns. It sees no pauses either, so a casual game is allowed the longest one.
        slack = EXTERNAL_SLACK_SECONDS + (0 if session.rated else MAX_PAUSE_SECONDS)
        overdue = turns and elapsed > ready_check + turns * turn + slack
        return "overdue" if overdue else None
    if turns is None:
        return "stalled" if idle > ready_check + MAX_IDLE_ROUNDS * seats * turn else None
    # Even a game that has run for too long is left alone while its current turn has time left.
    return "overdue" if elapsed > ready_check + turns * turn and idle > turn else None


def _server_is_gone(session: GameSession, up: Uptime) -> bool:
    server, long_ago = session.server, up.until - REPORT_TIMEOUT_SECONDS
    # A server cannot be blamed for its silence while the lobby itself was down.
    if server is None or up.since > long_ago:
        return False
    last_heard = server.heard_at or server.left_at or server.created_at
    return max(last_heard.timestamp(), session.reported_at or 0) < long_ago


def _max_turns(session: GameSession, seats: int) -> int | None:
    game = all_games().get(session.game)
    if game is None or session.listing:
        return None
    try:
        return game.max_turns(msgspec.convert(session.options, game.options_type), seats)
    except Exception:
        # One game's faulty rules must not stop the clean-up of the others.
        return None
