"""What a change to a slow session means for its players, who may be far from the site.

News names seats and kinds, and never a move or an event, so it can give no secret away.
"""

from typing import NamedTuple

from gameservers.sessions.agreements import Kind, Proposal
from gameservers.sessions.records import Player
from gameservers.sessions.state import SessionState


class News(NamedTuple):
    session_id: str
    players: tuple[Player, ...]
    seq: int
    mover: int | None
    """The seat that made a move, if one did."""
    turns_begun: set[int]
    """The seats that now owe a move which they did not owe before. A pause's end counts too."""
    turns_ended: set[int]
    warned: set[int]
    """The seats whose time has begun to run low."""
    proposed: dict[Kind, Proposal]
    answered: set[tuple[Kind, int]]
    """Each proposal that no longer waits for a seat, with that seat."""
    paused_by: int | None
    """The seat whose proposal to pause has been agreed to."""
    turned_down: set[int]
    """The seats whose proposal has ended without being agreed to."""


def news_of(before: SessionState, after: SessionState) -> News | None:
    """Return what has changed for the players of a running session, or None if nothing has."""
    if not after.is_running:
        return None
    step = after.step if after.step is not before.step else None
    turns_before, turns = _turns(before), _turns(after)
    proposals = after.agreements.proposals.items()
    closed = {
        kind: proposal.by
        for kind, proposal in before.agreements.proposals.items()
        if kind not in after.agreements.proposals
    }
    agreed = {"pause" if after.agreements.pause else "resume"}
    if step and step.cause == "undo":
        agreed.add("undo")
    news = News(
        after.terms.id,
        after.terms.players,
        after.seq,
        mover=step.seat if step and step.cause == "move" else None,
        turns_begun={seat for seat, _turn in turns - turns_before},
        turns_ended={seat for seat, _turn in turns_before - turns},
        warned=_warned(after) - _warned(before),
        proposed={
            kind: each for kind, each in proposals if kind not in before.agreements.proposals
        },
        answered=_awaited(before) - _awaited(after),
        paused_by=closed.get("pause") if after.agreements.pause else None,
        turned_down={seat for kind, seat in closed.items() if kind not in agreed},
    )
    is_news = news.turns_begun or news.turns_ended or news.warned or news.proposed or news.answered
    return news if step or is_news else None


def _turns(state: SessionState) -> set[tuple[int, int]]:
    """Return each seat whose clock is running, with the number of its turn."""
    if state.match is None or state.agreements.pause:
        return set()
    return {(seat, clock.turn) for seat, clock in state.snapshot.clocks.items()}


def _warned(state: SessionState) -> set[int]:
    return {seat for seat, clock in state.snapshot.clocks.items() if clock.is_warned}


def _awaited(state: SessionState) -> set[tuple[Kind, int]]:
    proposals = state.agreements.proposals.items()
    return {(kind, seat) for kind, proposal in proposals for seat in proposal.awaited}
