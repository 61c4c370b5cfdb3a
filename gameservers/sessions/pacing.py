"""Transitions that hold the clocks briefly while a client shows a step.

A paced client says when it has finished showing each step. Only the classic protocol's clients do.
"""

from collections.abc import Set

from msgspec.structs import replace

from gameservers.sessions.state import PacingDelay, SessionState

MAX_PACING_DELAY_SECONDS = 3


def set_paced(state: SessionState, now: float, *, seat: int, paced: bool) -> SessionState | None:
    """Choose whether each new turn's clock waits for this seat to call `step_shown`."""
    if not state.is_running or paced == (seat in state.snapshot.paced):
        return None
    state = state.with_snapshot(paced=state.snapshot.paced ^ {seat})
    return state if paced else stop_waiting_for(state, now, {seat})


def step_shown(
    state: SessionState, now: float, *, seat: int, seq: int, is_repeat: bool = False
) -> SessionState | None:
    """Note that a seat has shown a step. This can only shorten a delay, so it gains no time."""
    delay = state.snapshot.pacing_delay
    if not (state.is_running and delay and (state.seq, delay.is_repeat) == (seq, is_repeat)):
        return None
    if seat not in delay.awaited or delay.until <= now:
        return None
    return stop_waiting_for(state, now, {seat})


def delay_again(state: SessionState, now: float, *, seq: int) -> SessionState | None:
    """Wait once more for a step that is shown in two parts, such as a result and a new round."""
    delay = state.snapshot.pacing_delay
    if not (state.is_running and delay and state.seq == seq) or delay.is_repeat:
        return None
    return start_delay(stop_waiting_for(state, now, delay.awaited), now, is_repeat=True)


def start_delay(state: SessionState, now: float, *, is_repeat: bool = False) -> SessionState:
    """Add the longest delay to the deadlines, if any seat is paced."""
    snapshot = state.snapshot
    if not snapshot.paced:
        return state
    return state.with_snapshot(
        clocks=state.terms.time_control.shift(snapshot.clocks, MAX_PACING_DELAY_SECONDS),
        pacing_delay=PacingDelay(now + MAX_PACING_DELAY_SECONDS, snapshot.paced, is_repeat),
    )


def stop_waiting_for(state: SessionState, now: float, seats: Set[int]) -> SessionState:
    """Stop waiting for these seats. After the last one, the unused delay comes off the clocks."""
    delay = state.snapshot.pacing_delay
    if delay is None or not delay.awaited:
        return state
    delay = replace(delay, awaited=delay.awaited - seats)
    unused = 0.0 if delay.awaited else max(0.0, delay.until - now)
    clocks = state.terms.time_control.shift(state.snapshot.clocks, -unused)
    return state.with_snapshot(clocks=clocks, pacing_delay=delay)
