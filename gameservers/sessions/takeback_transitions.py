"""Who may ask for a takeback, and how each step changes that.

The request itself is a proposal like any other, in `agreement_transitions`.
"""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.refusal import Refusal
from games.engine import Match
from games.engine.takebacks import ends_takebacks, is_reversible, take_back
from gameservers.sessions.state import SessionState
from gameservers.sessions.steps import StoredStep
from gameservers.sessions.takebacks import CLOSED, Rewind, Takebacks

# Bots always agree, so without a limit a game could gain steps for ever.
MAX_TAKEBACKS = 100
# After this many requests in a row that were not granted, a seat may ask no more in that game.
MAX_UNGRANTED_REQUESTS = 5


class RewindNeeded(Refusal):
    """The request is in order. Make it again with a `Rewind` from the latest step."""

    def __init__(self) -> None:
        super().__init__("stale_prompt", _("That decision is no longer open."))


def takebacks_of(state: SessionState) -> Takebacks:
    snapshot = state.snapshot
    if not state.terms.allows_takebacks or snapshot.paced:
        return CLOSED
    if snapshot.takebacks is not None:
        return snapshot.takebacks
    # The session has not begun, or an older release stored it. Where nothing stands in the way,
    # everyone may ask, and the stored steps decide.
    saved = snapshot.match
    may_have_moves = saved and saved.seq > 0 and not (saved.draw_count or saved.forfeited)
    return Takebacks(frozenset(state.terms.humans if may_have_moves else ()))


def can_ask(state: SessionState, seat: int) -> bool:
    return seat in takebacks_of(state).seats and not _has_asked_too_often(state, seat)


def check_can_ask(state: SessionState, seat: int) -> None:
    takebacks = takebacks_of(state)
    if takebacks.is_closed:
        raise no_takebacks()
    if seat not in takebacks.seats:
        raise nothing_to_take_back()
    if _has_asked_too_often(state, seat):
        raise Refusal("illegal_move", _("You have asked for too many takebacks in this game."))


def no_takebacks() -> Refusal:
    return Refusal("illegal_move", _("Moves cannot be taken back in this game."))


def nothing_to_take_back() -> Refusal:
    return Refusal("illegal_move", _("You have no move that can be taken back."))


def forbid(state: SessionState, now: float) -> SessionState | None:
    """End a session's takebacks, as when a client could not show one."""
    if state.has_ended or not state.terms.allows_takebacks or state.snapshot.takebacks == CLOSED:
        return None
    agreements = state.snapshot.agreements
    return state.with_snapshot(
        takebacks=CLOSED, agreements=agreements and agreements.without("undo")
    )


def rewound(state: SessionState, seat: int, rewind: Rewind) -> tuple[SessionState, Match]:
    """Count a granted takeback, and return the match for its step."""
    assert state.match is not None
    count = takebacks_of(state).count + 1
    takebacks = Takebacks(rewind.seats, count) if count < MAX_TAKEBACKS else CLOSED
    return state.with_snapshot(takebacks=takebacks), take_back(state.match, seat, rewind.position)


def note_step(state: SessionState, step: StoredStep, after: Match) -> SessionState:
    """Note who can take back a move after a step, and drop a request that it has overtaken."""
    if step.cause == "undo" or (before := takebacks_of(state)).is_closed:
        return state
    seat, match = step.seat, state.match
    is_safe = match is not None and seat is not None and is_reversible(match, seat, after)
    mover = seat if step.cause == "move" and seat in state.active_humans else None
    if not is_safe:
        takebacks = CLOSED if ends_takebacks(after) else replace(before, seats=frozenset())
    elif mover is not None and mover not in before.seats:
        takebacks = replace(before, seats=before.seats | {mover})
    else:
        takebacks = before
    request = state.agreements.proposals.get("undo")
    if request and (not is_safe or mover == request.by):
        state = state.with_snapshot(agreements=state.agreements.without("undo"))
    return (
        state if takebacks == state.snapshot.takebacks else state.with_snapshot(takebacks=takebacks)
    )


def _has_asked_too_often(state: SessionState, seat: int) -> bool:
    return state.agreements.cooldown_of(seat, "undo").times >= MAX_UNGRANTED_REQUESTS
