"""Reads how far a stored session has got, for pages and clean-up. It runs no rules.

Other packages use this instead of decoding a snapshot, whose format is private to this one.
"""

import time
from collections.abc import Collection
from datetime import UTC, datetime
from typing import Literal, NamedTuple

import msgspec

from gameservers.models import GameSession, Status
from gameservers.sessions import downtime
from gameservers.sessions.clocks import TimeControl
from gameservers.sessions.state import RunningTime, Snapshot


class Progress(NamedTuple):
    seq: int
    """The latest step's number, or -1 before play begins."""
    is_paused: bool
    seconds_left: dict[int, float]
    """The time on each running clock, by seat."""
    deadlines: dict[int, datetime]
    """When each seat that owes a move times out. It is empty unless play is going on."""
    asked: frozenset[int]
    """The seats whose answer a proposal is waiting for."""
    timeouts: dict[int, int]
    forfeited: tuple[int, ...]
    running_time: RunningTime

    @property
    def has_begun(self) -> bool:
        return self.seq >= 0

    def owed_by(self, seat: int) -> Literal["ready", "move"] | None:
        """Return what the session is waiting for from this seat, if anything."""
        if self.is_paused or seat not in self.seconds_left:
            return None
        return "move" if self.has_begun else "ready"


def progress_of(session: GameSession, now: float) -> Progress:
    return _progress(session, now, downtime.total() if session.is_slow else 0)


def progress_by_id(sessions: Collection[GameSession]) -> dict[str, Progress]:
    """Return the progress of those sessions that the built-in server is running."""
    running = [each for each in sessions if each.status == Status.PLAYING and not each.server_id]
    total_downtime = downtime.total() if any(each.is_slow for each in running) else 0
    return {each.id: _progress(each, time.time(), total_downtime) for each in running}


def _progress(session: GameSession, now: float, total_downtime: float) -> Progress:
    snapshot = msgspec.json.decode(session.snapshot, type=Snapshot)
    time_control = TimeControl.of(session)
    if session.is_slow:
        snapshot = downtime.allow_for(snapshot, time_control, total_downtime)
    match, agreements = snapshot.match, snapshot.agreements
    pause = agreements.pause if agreements else None
    is_in_play = match is not None and not (session.has_ended or session.failure)
    clocks = snapshot.clocks if is_in_play and not pause else {}
    proposals = agreements.proposals.values() if agreements and is_in_play else ()
    return Progress(
        seq=match.seq if match else -1,
        is_paused=pause is not None,
        seconds_left=time_control.seconds_left(snapshot.clocks, pause.since if pause else now),
        deadlines={seat: datetime.fromtimestamp(clocks[seat].deadline, UTC) for seat in clocks},
        asked=frozenset(seat for proposal in proposals for seat in proposal.awaited),
        timeouts=snapshot.timeouts,
        forfeited=match.forfeited if match else (),
        running_time=snapshot.running,
    )
