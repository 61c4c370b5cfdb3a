"""The main ways in which a session can change. Other modules here have more.

A transition takes the state and the time, and returns the next state, or None when there is
nothing to do. It raises `Refusal` for what is not allowed. Players, bots, clocks and moderators all
go through these, and `store` decides between two that race.
"""

import logging
import traceback
from collections.abc import Callable, Mapping
from typing import Any

from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.refusal import Refusal
from games.engine import IllegalMove, Match, Outcome
from games.engine.legality import CheckFailed, RefusedMove, typed_texts
from games.engine.loadouts import translated
from games.engine.sides import count_sides
from games.engine.walkover import end_if_only_bots_remain
from gameservers.sessions import takeback_transitions
from gameservers.sessions.records import PackedRecord
from gameservers.sessions.state import RunningTime, SessionState
from gameservers.sessions.stepping import add_step
from gameservers.sessions.takebacks import Rewind

logger = logging.getLogger(__name__)

Transition = Callable[[SessionState, float], SessionState | None]


def attempt(transition: Transition, state: SessionState, now: float) -> SessionState | None:
    """Run a transition, and number its result.

    If the rules raise, the session is set aside instead.
    """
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
    return replace(state, failure=_log_failure(state, error))


def _log_failure(state: SessionState, error: BaseException) -> str:
    # An error's own text may quote a hand or a deck, so only its type and place are kept.
    failure = "".join(traceback.format_tb(error.__traceback__)) + type(error).__name__
    logger.error("The rules of session %s failed:\n%s", state.terms.id, failure)
    return failure


def bump_revision(state: SessionState, now: float) -> SessionState:
    """Make a revision that changes nothing, so that every worker reloads the session's seats."""
    return state


def open_ready_check(state: SessionState, now: float) -> SessionState:
    awaited = [] if state.terms.server_id else state.terms.humans
    clocks = state.terms.time_control.start_ready_check(awaited, now)
    state = state.with_snapshot(clocks=clocks, running=RunningTime(began_at=now))
    return replace(state, status="playing")


def close_seating(state: SessionState, now: float, *, seeds: Mapping[int, str]) -> SessionState:
    """Take the place of a ready check in a slow session, with the seeds that were sent so far.

    `begin` follows as a revision of its own, so that rules which raise set the session aside.
    """
    state = state.with_snapshot(seeds=dict(seeds), running=RunningTime(began_at=now))
    return replace(state, status="playing")


def begin(state: SessionState, now: float) -> SessionState:
    terms = state.terms
    match = Match.start(terms.game, len(terms.players), terms.options, state.key, terms.loadouts)
    return add_step(state, now, match, "start", None, {})


def take_result(
    state: SessionState,
    now: float,
    *,
    status: str,
    outcome: Outcome | None,
    reason: str,
    record: PackedRecord | None,
) -> SessionState | None:
    """End a session with the result that its external server reports.

    Only the first report counts.
    """
    if state.status != "playing":
        return None
    outcome = outcome and outcome.settled(state.terms.teams)
    return replace(state, status=status, outcome=outcome, end_reason=reason, record=record)


def mark_ready(state: SessionState, now: float, *, seat: int, seed: str) -> SessionState | None:
    """Mark a seat as ready, with its player's seed. The last one starts the match."""
    snapshot = state.snapshot
    if not state.is_running or snapshot.match or seat in snapshot.seeds:
        return None
    waiting = {other: clock for other, clock in snapshot.clocks.items() if other != seat}
    seeds = {**snapshot.seeds, seat: seed}
    state = state.with_snapshot(seeds=seeds, clocks=waiting)
    return state if waiting else begin(state, now)


def close_ready_check(state: SessionState, now: float) -> SessionState | None:
    """Stop waiting for the seats that are not ready.

    A tournament's game begins if anyone is there, and `clock_transitions.expire_clock` then
    forfeits the others. Any other session ends.
    """
    terms = state.terms
    is_anyone_there = state.snapshot.seeds or len(terms.humans) < len(terms.players)
    if terms.tournament_id and is_anyone_there:
        return begin(state.with_snapshot(clocks={}), now)
    return end(state, now, reason="not_ready")


def leave_ready_check(state: SessionState, now: float, *, seat: int) -> SessionState | None:
    """Give up a seat in a tournament's game. A sole opponent then wins without having to come."""
    terms = state.terms
    waiting = {other: clock for other, clock in state.snapshot.clocks.items() if other != seat}
    seeds = {other: seed for other, seed in state.snapshot.seeds.items() if other != seat}
    if count_sides(terms.teams, len(terms.players)) == 2:
        waiting, seeds = {}, seeds | dict.fromkeys(waiting, "")
    state = state.with_snapshot(clocks=waiting, seeds=seeds)
    return state if waiting else close_ready_check(state, now)


def play(
    state: SessionState,
    now: float,
    *,
    seat: int,
    prompt: str,
    move: Any,
    by_bot: bool = False,
    muted: bool = False,
) -> SessionState:
    _refuse_if_set_aside(state)
    if state.match is None or not state.is_running or state.match.prompt_id(seat) != prompt:
        raise Refusal("stale_prompt", _("That decision is no longer open."))
    agreements = state.snapshot.agreements
    if agreements and agreements.pause:
        raise Refusal("unavailable", _("The game is paused."))
    if by_bot and not state.bot_level(seat):
        raise Refusal("stale_prompt", _("That decision is no longer open."))
    try:
        match = state.match.play(seat, move)
    except RefusedMove as refused:
        raise Refusal("illegal_move", translated(refused.reason, _)) from None
    except IllegalMove:
        raise Refusal("illegal_move", _("That move is not allowed now.")) from None
    except CheckFailed as failure:
        # Nothing has changed yet, so odd input need not stop the game for everyone.
        _log_failure(state, failure.__cause__ or failure)
        raise Refusal("illegal_move", _("The rules could not check that. Try another.")) from None
    typed = [] if by_bot else typed_texts(state.match.prompts[seat], match.moves[0])
    if typed and muted:
        raise Refusal("illegal_move", _("You are muted, so you cannot type text in a game."))
    timeouts = state.snapshot.timeouts
    if agreements and not by_bot:
        state = state.with_snapshot(agreements=agreements.after_move(seat))
    if seat in timeouts and not by_bot:
        timeouts = {other: count for other, count in timeouts.items() if other != seat}
    return add_step(state, now, match, "move", seat, timeouts, " / ".join(typed))


def forfeit(state: SessionState, now: float, *, seat: int, reason: str) -> SessionState | None:
    """Forfeit a seat.

    A session that has not begun, or is set aside, ends without a result instead, except that a
    tournament's game begins without the seat.
    """
    if state.has_ended:
        return None
    if state.match is None and state.is_running and state.terms.tournament_id:
        return leave_ready_check(state, now, seat=seat)
    if state.match is None or state.failure:
        return end(state, now, reason="cancelled")
    if seat in state.match.saved.forfeited:
        return None
    bots = [index for index, player in enumerate(state.terms.players) if player.bot]
    match = end_if_only_bots_remain(state.match.forfeit(seat, reason), bots)
    if agreements := state.snapshot.agreements:
        agreements = agreements.after_forfeit(seat, state.active_humans - {seat}, now)
        state = state.with_snapshot(agreements=agreements)
    return add_step(state, now, match, "forfeit", seat, state.snapshot.timeouts)


def end_in_draw(state: SessionState, now: float, *, seat: int | None) -> SessionState:
    """Add the step in which a seat accepts a draw."""
    assert state.match is not None
    return add_step(state, now, state.match.agree_draw(), "agreement", seat, {})


def take_back(state: SessionState, now: float, *, seat: int, rewind: Rewind) -> SessionState:
    """Add the step that returns to a seat's decision. No bank gets back what was drawn from it."""
    state, match = takeback_transitions.rewound(state, seat, rewind)
    timeouts = {other: n for other, n in state.snapshot.timeouts.items() if other != seat}
    return add_step(state, now, match, "undo", seat, timeouts)


def end(
    state: SessionState, now: float, *, reason: str, status: str = "aborted"
) -> SessionState | None:
    """End a session without a result."""
    return None if state.has_ended else replace(state, status=status, end_reason=reason)


def recover(state: SessionState, now: float) -> SessionState | None:
    """Resume a session that was set aside, with full clocks, unless its rules still raise."""
    if state.has_ended or not state.failure:
        return None
    terms, snapshot = state.terms, state.snapshot
    if snapshot.match:
        seats = len(terms.players)
        match = Match.restore(terms.game, seats, terms.options, state.key, snapshot.match)
        clocks = terms.time_control.restart(snapshot.clocks, snapshot.banks, now)
    else:
        match, clocks = None, terms.time_control.start_ready_check(snapshot.clocks, now)
    running = snapshot.running.excluding(snapshot.running.stepped_at, now)
    snapshot = replace(snapshot, clocks=clocks, pacing_delay=None, running=running, agreements=None)
    state = replace(state, failure="", match=match, snapshot=snapshot)
    # A slow session that failed as it began has no ready check to wait for.
    return begin(state, now) if terms.is_slow and match is None and not clocks else state


def _refuse_if_set_aside(state: SessionState) -> None:
    if state.failure and not state.has_ended:
        raise Refusal("unavailable", _("This game has hit a fault and waits for a moderator."))
