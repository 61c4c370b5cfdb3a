"""The transitions that time causes: a warning, a time-out, and the end of an outage."""

from msgspec.structs import replace

from gameservers.sessions.state import SessionState
from gameservers.sessions.stepping import add_step
from gameservers.sessions.transitions import close_ready_check, end, forfeit

TIMEOUTS_TO_FORFEIT = 3


def warn_of_low_time(state: SessionState, now: float) -> SessionState | None:
    """Mark the clocks of a slow game that are running low. Storing that warns their players."""
    if not (state.terms.is_slow and state.is_running) or state.agreements.pause:
        return None
    clocks = state.terms.time_control.warn(state.snapshot.clocks, now)
    return None if clocks == state.snapshot.clocks else state.with_snapshot(clocks=clocks)


def expire_clock(state: SessionState, now: float) -> SessionState | None:
    """Time out the seat whose clock ran out first, if any has.

    In a slow game the seat forfeits. In a live one the game's time-out move is played for it, and
    the third time in a row it forfeits. The session is aborted instead if every person is timing
    out.
    """
    if state.is_running and (no_shows := state.no_shows):
        return forfeit(state, now, seat=no_shows[0], reason="no_show")
    seat = state.terms.time_control.first_expired(state.snapshot.clocks, now)
    if seat is None or not state.is_running or state.agreements.pause:
        return None
    if state.match is None:
        return close_ready_check(state, now)
    timeouts = state.snapshot.timeouts
    humans = [human for human in state.terms.humans if human not in state.match.saved.forfeited]
    if seat not in state.active_humans:
        return add_step(state, now, state.match.time_out(seat), "timeout", seat, timeouts)
    if state.terms.is_slow:
        # Where all must decide at once and none has, the first in seat order would lose unfairly.
        out_of_time = {other for other, left in state.seconds_left(now).items() if not left}
        if len(humans) > 1 and out_of_time.issuperset(humans):
            return end(state, now, reason="abandoned")
        return forfeit(state, now, seat=seat, reason="out_of_time")

    timeouts = {**timeouts, seat: timeouts.get(seat, 0) + 1}
    everyone_away = all(human in timeouts for human in humans)
    if timeouts[seat] >= TIMEOUTS_TO_FORFEIT:
        if everyone_away:
            return end(state, now, reason="abandoned")
        return forfeit(state, now, seat=seat, reason="absent")
    match = state.match.time_out(seat)
    # A short game could otherwise play itself to a result before anyone's third time-out.
    if match.outcome and everyone_away and sum(timeouts[human] for human in humans) > 1:
        return end(state, now, reason="abandoned")
    return add_step(state, now, match, "timeout", seat, timeouts)


def give_back_time(state: SessionState, now: float, *, since: float) -> SessionState | None:
    """Give back the time of an outage. Doing so a second time adds nothing."""
    if state.has_ended or state.failure:
        return None
    snapshot = state.snapshot
    if snapshot.agreements:
        snapshot = replace(snapshot, agreements=snapshot.agreements.after_outage(since, now))
    # The clocks are frozen during a pause, so then the outage has cost nothing.
    if not state.agreements.pause:
        clocks = state.terms.time_control.after_outage(snapshot.clocks, since, now)
        # Missing a tournament's ready check loses the game, so it starts afresh.
        if state.terms.tournament_id and snapshot.match is None:
            clocks = state.terms.time_control.start_ready_check(clocks, now)
        snapshot = replace(snapshot, clocks=clocks, running=snapshot.running.excluding(since, now))
    return replace(state, snapshot=snapshot)
