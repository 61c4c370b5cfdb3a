"""What staff see of a session.

It is built field by field, and holds only what a spectator may know.
"""

import time
from datetime import UTC, datetime
from typing import Any

import msgspec
from django.utils.translation import gettext_lazy as _

from gameservers.models import Attendance, GameSession, Status
from gameservers.sessions import records, store
from gameservers.sessions.progress import progress_of

STEPS_PER_PAGE = 100
MAX_TEXT_BYTES = 4096
RESULTS = {"won": _("Won"), "drawn": _("Drawn"), "lost": _("Lost")}
CAUSES = {
    "start": _("Start"),
    "move": _("Move"),
    "timeout": _("Time-out"),
    "forfeit": _("Forfeit"),
    "agreement": _("Agreed draw"),
    "undo": _("Takeback"),
}


def seats(session: GameSession) -> list[dict[str, Any]]:
    progress = progress_of(session, time.time())
    running = session.status == Status.PLAYING and not session.failure
    attending = Attendance.objects.filter(session=session).values_list("seats", flat=True)
    connected = {index for indexes in attending for index in indexes}
    outcome, rows = session.parsed_outcome, []
    for seat in session.seat_list:
        seconds_left = progress.seconds_left.get(seat.index) if running else None
        forfeited = seat.index in progress.forfeited
        rows.append(
            {
                "index": seat.index,
                "name": str(seat),
                "user_id": seat.user_id,
                "bot": seat.bot,
                "team": None if seat.team is None else seat.team + 1,
                "result": RESULTS[outcome.result_of(seat.index)] if outcome else "",
                "connected": seat.index in connected,
                "seconds_left": seconds_left and round(seconds_left),
                "timeouts": progress.timeouts.get(seat.index, 0),
                "forfeited": forfeited,
                "can_forfeit": running and progress.has_begun and not forfeited,
            }
        )
    return rows


def step_log(session: GameSession, upto: int | None) -> dict[str, Any]:
    """One page of steps, newest first. A move may name a hidden card, so none is ever shown."""
    if summary := records.summary_of(session.pk):
        latest = summary.frame_count - 1
    else:
        latest = progress_of(session, time.time()).seq
    last = latest if upto is None else min(upto, latest)
    steps = store.steps_between(session.pk, max(0, last - STEPS_PER_PAGE + 1), last)
    names: dict[int | None, str] = {seat.index: seat.name for seat in session.seat_list}
    rows = [
        {
            "seq": step.seq,
            "at": _moment(step.at),
            "who": names.get(step.seat, ""),
            "cause": CAUSES.get(step.cause) or _shortened(step.cause.encode()),
            "events": [_shortened(event) for event in step.public.events],
        }
        for step in reversed(steps)
    ]
    return {"rows": rows, "earlier": steps[0].seq - 1 if steps and steps[0].seq else None}


def _shortened(text: bytes | msgspec.Raw) -> str:
    """An external server's record may hold text of any length."""
    start = bytes(memoryview(text)[:MAX_TEXT_BYTES]).decode(errors="ignore")
    return start + "…" if len(text) > MAX_TEXT_BYTES else start


def _moment(at: float) -> datetime | None:
    try:
        return datetime.fromtimestamp(at, UTC) if at else None
    except (OverflowError, OSError, ValueError):
        # An external server's record may hold any number.
        return None
