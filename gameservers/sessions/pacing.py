"""Transitions that make the clocks wait, briefly, for clients that say when they have shown a step.

Only the classic protocol's clients do.
"""

from collections.abc import Set

from msgspec.structs import replace

from gameservers.sessions.state import Clock, Pause, SessionState, Snapshot

# The longest that the clocks wait for a paced client.
PAUSE_SECONDS = 3


def set_paced(state: SessionState, now: float, *, seat: int, paced: bool) -> SessionState | None:
    """Choose whether each new turn's clock waits, briefly, for this seat to `catch_up`."""
    snapshot = state.snapshot
    if not state.is_running or paced == (seat in snapshot.paced):
        return None
    snapshot = replace(snapshot, paced=snapshot.paced ^ {seat})
    return replace(state, snapshot=snapshot if paced else not_awaiting(snapshot, now, {seat}))


def catch_up(
    state: SessionState, now: float, *, seat: int, seq: int, again: bool = False
) -> SessionState | None:
    """Note that a seat has shown a step. This can only shorten a pause, so it gains no time."""
    pause = state.snapshot.pause
    if not (state.is_running and pause and (state.seq, pause.again) == (seq, again)):
        return None
    if seat not in pause.awaited or pause.until <= now:
        return None
    return replace(state, snapshot=not_awaiting(state.snapshot, now, {seat}))


def pause_again(state: SessionState, now: float, *, seq: int) -> SessionState | None:
    """Pause once more for a step that is shown in two parts, such as a result and a new round."""
    pause = state.snapshot.pause
    if not (state.is_running and pause and state.seq == seq) or pause.again:
        return None
    snapshot = not_awaiting(state.snapshot, now, pause.awaited)
    return replace(state, snapshot=with_pause(snapshot, now, again=True))


def with_pause(snapshot: Snapshot, now: float, *, again: bool = False) -> Snapshot:
    if not snapshot.paced:
        return snapshot
    pause = Pause(now + PAUSE_SECONDS, snapshot.paced, again)
    return replace(snapshot, clocks=_shifted(snapshot.clocks, PAUSE_SECONDS), pause=pause)


def not_awaiting(snapshot: Snapshot, now: float, seats: Set[int]) -> Snapshot:
    """Once nobody is awaited, what is left of the pause comes off the deadlines."""
    pause = snapshot.pause
    if pause is None or not pause.awaited:
        return snapshot
    pause = replace(pause, awaited=pause.awaited - seats)
    unspent = 0.0 if pause.awaited else max(0.0, pause.until - now)
    return replace(snapshot, clocks=_shifted(snapshot.clocks, -unspent), pause=pause)


def _shifted(clocks: dict[int, Clock], seconds: float) -> dict[int, Clock]:
    return {
        seat: replace(clock, deadline=clock.deadline + seconds) for seat, clock in clocks.items()
    }
