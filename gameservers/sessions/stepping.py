"""What every step does to a session besides its match: clocks, banks, stand-ins and takebacks."""

from msgspec.structs import replace

from games.engine import Match
from gameservers.sessions import pacing, takeback_transitions
from gameservers.sessions.state import SessionState
from gameservers.sessions.steps import Cause, StoredStep


def add_step(
    state: SessionState,
    now: float,
    match: Match,
    cause: Cause,
    seat: int | None,
    timeouts: dict[int, int],
    typed_text: str = "",
) -> SessionState:
    """Return the state after the step that led to `match`, with the clocks set for the next."""
    step = StoredStep.of(match, cause, seat, now)
    state = takeback_transitions.note_step(state, step, match)
    if typed_text:
        step = replace(step, typed_text=typed_text)
    if agreements := state.snapshot.agreements:
        now = state.clock_time(now)
        if seat in agreements.stand_ins:
            step = replace(step, stand_in=True)
        # If every person has now timed out, forfeited or been replaced, the stand-ins leave, so
        # that bots cannot finish a game by themselves.
        if cause != "move" and not state.active_humans.difference(timeouts, match.saved.forfeited):
            agreements = replace(agreements, stand_ins=frozenset())
    before = pacing.stop_waiting_for(state, now, state.snapshot.paced).snapshot
    turns = {owing: prompt.turn for owing, prompt in match.prompts.items()}
    banks = state.terms.time_control.banks_left(before.clocks, before.banks, now)
    clocks = state.terms.time_control.charge(before.clocks, banks, turns, now)
    snapshot = replace(
        before,
        match=match.saved,
        clocks=clocks,
        banks=banks,
        timeouts=timeouts,
        pacing_delay=None,
        running=replace(before.running, stepped_at=now),
        agreements=agreements,
    )
    status = "finished" if match.outcome else "playing"
    after = replace(
        state, status=status, snapshot=snapshot, match=match, step=step, outcome=match.outcome
    )
    # Only a new turn is delayed. The first needs no delay, since the ready check came before it.
    if not before.paced or cause == "start":
        return after
    is_new_turn = all(clock is not before.clocks.get(owing) for owing, clock in clocks.items())
    return pacing.start_delay(after, now) if is_new_turn else after
