"""Reads how far a stored session has got, for pages and clean-up. It runs no rules.

Other packages use this instead of decoding a snapshot, whose format is private to this one.
"""

from typing import Literal, NamedTuple

import msgspec

from gameservers.models import GameSession
from gameservers.sessions.clocks import TimeControl
from gameservers.sessions.state import RunningTime, Snapshot


class Progress(NamedTuple):
    seq: int
    """The latest step's number, or -1 before play begins."""
    is_paused: bool
    seconds_left: dict[int, float]
    """The time on each running clock, by seat."""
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
    snapshot = msgspec.json.decode(session.snapshot, type=Snapshot)
    match, pause = snapshot.match, snapshot.agreements and snapshot.agreements.pause
    time_control = TimeControl.of(session)
    return Progress(
        seq=match.seq if match else -1,
        is_paused=pause is not None,
        seconds_left=time_control.seconds_left(snapshot.clocks, pause.since if pause else now),
        timeouts=snapshot.timeouts,
        forfeited=match.forfeited if match else (),
        running_time=snapshot.running,
    )
