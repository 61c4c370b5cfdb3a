"""Every way in which a session can change, as pure functions.

A transition takes the state and the time, and returns the next state, or None when there is
nothing to do. It raises `Refusal` for what is not allowed. Players, bots, clocks and moderators all
go through these, and `store` decides between two that race.
"""

import logging
import traceback
from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.refusal import Refusal
from games.engine import IllegalMove, Match, Outcome
from games.engine.walkover import end_if_only_bots_remain
from gameservers.sessions import pacing
from gameservers.sessions.records import PackedRecord
from gameservers.sessions.state import Clock, RunningTime, SessionState, Snapshot
from gameservers.sessions.steps import Cause, StoredStep

logger = logging.getLogger(__name__)

Transition = Callable[[SessionState, float], SessionState | None]

READY_SECONDS = 120
TIMEOUTS_TO_FORFEIT = 3
# After an outage, a player has at least this long to reconnect and move.
RECONNECT_SECONDS = 5


def attempt(transition: Transition, state: SessionState, now: float) -> SessionState | None:
    """The next revision. When the rules raise, that is the same session, set aside."""
    try:
        following = transition(state, now)
    except Refusal:
        raise
    except Exception as error:
        following = set_aside(state, now, error=error)
    return None if following is None else replace(following, revision=state.revision + 1)


def set_aside(state: SessionState, now: float, *, error: BaseException) -> SessionState | None:
    if not state.is_running:
        return None
    # An error's own text may quote a hand or a deck, so only its type and place are kept.
    failure = "".join(traceback.format_tb(error.__traceback__)) + type(error).__name__
    logger.error("The rules of session %s failed:\n%s", state.terms.id, failure)
    return replace(state, failure=failure)


def refresh(state: SessionState, now: float) -> SessionState:
    """Make a revision that changes nothing, so that cached copies read their seats again."""
    return state


def open_ready_check(state: SessionState, now: float) -> SessionState:
    awaited = [] if state.terms.server_id else state.terms.humans
    clocks = dict.fromkeys(awaited, Clock(-1, now, now + READY_SECONDS))
    snapshot = Snapshot(clocks=clocks, running=RunningTime(began_at=now))
    return replace(state, status="playing", snapshot=snapshot)


def take_result(
    state: SessionState,
    now: float,
    *,
    status: str,
    outcome: Outcome | None,
    reason: str,
    record: PackedRecord | None,
) -> SessionState | None:
    """End a session as its external server says that it ended. Only the first word counts."""
    if state.status != "playing":
        return None
    return replace(state, status=status, outcome=outcome, end_reason=reason, record=record)


def get_ready(state: SessionState, now: float, *, seat: int, seed: str) -> SessionState | None:
    """Take a player's seed. The last one starts the match."""
    snapshot, terms = state.snapshot, state.terms
    if not state.is_running or seat in snapshot.seeds:
        return None
    waiting = {other: clock for other, clock in snapshot.clocks.items() if other != seat}
    seeds = {**snapshot.seeds, seat: seed}
    state = replace(state, snapshot=replace(snapshot, seeds=seeds, clocks=waiting))
    if waiting:
        return state
    match = Match.start(terms.game, len(terms.players), terms.options, state.key, terms.loadouts)
    return _stepped(state, now, match, "start", None, {})


def play(
    state: SessionState, now: float, *, seat: int, prompt: str, move: Any, by_bot: bool = False
) -> SessionState:
    _refuse_if_set_aside(state)
    if state.match is None or not state.is_running or state.match.prompt_id(seat) != prompt:
        raise Refusal("stale_prompt", _("That decision is no longer open."))
    agreed = state.snapshot.agreements
    if agreed and agreed.recess:
        raise Refusal("unavailable", _("The game is paused."))
    if by_bot and not state.bot_level(seat):
        raise Refusal("stale_prompt", _("That decision is no longer open."))
    try:
        match = state.match.play(seat, move)
    except IllegalMove:
        raise Refusal("illegal_move", _("That move is not allowed now.")) from None
    timeouts = state.snapshot.timeouts
    if agreed and not by_bot:
        state = replace(state, snapshot=replace(state.snapshot, agreements=agreed.after_move(seat)))
    if seat in timeouts and not by_bot:
        timeouts = {other: count for other, count in timeouts.items() if other != seat}
    return _stepped(state, now, match, "move", seat, timeouts)


def forfeit(state: SessionState, now: float, *, seat: int, reason: str) -> SessionState | None:
    """Take a seat out. A session that has not begun, or cannot go on, ends without a result."""
    if state.has_ended:
        return None
    if state.match is None or state.failure:
        return end(state, now, reason="cancelled")
    if seat in state.match.saved.forfeited:
        return None
    bots = [index for index, player in enumerate(state.terms.players) if player.bot]
    match = end_if_only_bots_remain(state.match.forfeit(seat, reason), bots)
    if agreed := state.snapshot.agreements:
        agreed = agreed.after_forfeit(seat, state.people - {seat}, now)
        state = replace(state, snapshot=replace(state.snapshot, agreements=agreed))
    return _stepped(state, now, match, "forfeit", seat, state.snapshot.timeouts)


def end_in_draw(state: SessionState, now: float, *, seat: int | None) -> SessionState:
    """The step by which a seat accepts a draw."""
    assert state.match is not None
    return _stepped(state, now, state.match.agree_draw(), "agreement", seat, {})


def end(
    state: SessionState, now: float, *, reason: str, status: str = "aborted"
) -> SessionState | None:
    """End a session without a result."""
    return None if state.has_ended else replace(state, status=status, end_reason=reason)


def run_out_clock(state: SessionState, now: float) -> SessionState | None:
    """Act on the earliest deadline, if it has passed."""
    clocks = state.snapshot.clocks
    late = [seat for seat, clock in clocks.items() if clock.deadline <= now]
    if not (late and state.is_running) or state.agreed.recess:
        return None
    if state.match is None:
        return end(state, now, reason="not_ready")
    seat = min(late, key=lambda seat: clocks[seat].deadline)
    timeouts = state.snapshot.timeouts
    humans = [human for human in state.terms.humans if human not in state.match.saved.forfeited]
    if seat not in state.people:
        return _stepped(state, now, state.match.time_out(seat), "timeout", seat, timeouts)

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
    return _stepped(state, now, match, "timeout", seat, timeouts)


def give_back_time(state: SessionState, now: float, *, since: float) -> SessionState | None:
    """Put back on the clocks what an outage took. No second is ever given back twice."""
    if state.has_ended or state.failure:
        return None

    def restored(clock: Clock) -> Clock:
        lost = max(0.0, now - max(since, clock.since))
        deadline = max(clock.deadline + lost, now + RECONNECT_SECONDS)
        return Clock(clock.turn, max(now, clock.since), deadline)

    snapshot = state.snapshot
    if snapshot.agreements:
        snapshot = replace(snapshot, agreements=snapshot.agreements.after_outage(since, now))
    # A pause loses nothing to an outage: all of it is excused when it ends.
    if not state.agreed.recess:
        clocks = {seat: restored(clock) for seat, clock in snapshot.clocks.items()}
        snapshot = replace(snapshot, clocks=clocks, running=snapshot.running.excusing(since, now))
    return replace(state, snapshot=snapshot)


def resume(state: SessionState, now: float) -> SessionState | None:
    """Take up a session that was set aside, with full clocks, unless its rules still raise."""
    if state.has_ended or not state.failure:
        return None
    terms, snapshot, match = state.terms, state.snapshot, None
    if snapshot.match:
        seats = len(terms.players)
        match = Match.restore(terms.game, seats, terms.options, state.key, snapshot.match)
    deadline = now + (terms.turn_seconds if match else READY_SECONDS)
    clocks = {seat: Clock(clock.turn, now, deadline) for seat, clock in snapshot.clocks.items()}
    running = snapshot.running.excusing(snapshot.running.stepped_at, now)
    snapshot = replace(snapshot, clocks=clocks, pause=None, running=running, agreements=None)
    return replace(state, failure="", match=match, snapshot=snapshot)


def _refuse_if_set_aside(state: SessionState) -> None:
    if state.failure and not state.has_ended:
        raise Refusal("unavailable", _("This game has hit a fault and waits for a moderator."))


def _stepped(
    state: SessionState,
    now: float,
    match: Match,
    cause: Cause,
    seat: int | None,
    timeouts: dict[int, int],
) -> SessionState:
    at, agreed = now, state.snapshot.agreements
    step = StoredStep.of(match, cause, seat, at)
    if agreed:
        now = state.clock_time(at)
        if seat in agreed.held:
            step = replace(step, stand_in=True)
        # Stand-ins play only while a person does, so no game plays itself out.
        if cause != "move" and not state.people.difference(timeouts, match.saved.forfeited):
            agreed = replace(agreed, held=frozenset())
    before = pacing.not_awaiting(state.snapshot, now, state.snapshot.paced)
    running, clocks = before.clocks, {}
    for asked, prompt in match.prompts.items():
        clock = running.get(asked)
        if clock is None or clock.turn != prompt.turn:
            clock = Clock(prompt.turn, now, now + state.terms.turn_seconds)
        clocks[asked] = clock
    run = replace(before.running, stepped_at=now)
    snapshot = Snapshot(
        before.seeds, match.saved, clocks, timeouts, before.paced, running=run, agreements=agreed
    )
    # The ready check was the first step's pause, and moves within a turn must not add to it.
    if cause != "start" and all(clock is not running.get(asked) for asked, clock in clocks.items()):
        snapshot = pacing.with_pause(snapshot, now)
    return replace(
        state,
        status="finished" if match.outcome else "playing",
        snapshot=snapshot,
        match=match,
        step=step,
        outcome=match.outcome,
    )
