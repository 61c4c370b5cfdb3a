"""Rebuilds the position before a seat's last move, by playing the stored steps again."""

import logging
from collections.abc import Sequence

from games.engine import Match
from games.engine.history import History
from gameservers.sessions.state import SessionState
from gameservers.sessions.steps import StoredStep
from gameservers.sessions.takeback_transitions import nothing_to_take_back
from gameservers.sessions.takebacks import Rewind

logger = logging.getLogger(__name__)


def find_rewind(state: SessionState, seat: int, steps: Sequence[StoredStep]) -> Rewind | None:
    """`steps` are all of the session's, from step 1. None means that they cannot be played again.

    Raises `Refusal` if the seat has no move to take back.
    """
    history = _replayed(state, steps)
    if history is None:
        return None
    if seat not in history.seats_that_can_undo:
        raise nothing_to_take_back()
    position = history.pop_decision(seat)
    return Rewind(state.seq, position, history.seats_that_can_undo.intersection(state.terms.humans))


def _replayed(state: SessionState, steps: Sequence[StoredStep]) -> History | None:
    """Return None unless the steps lead to where the game stands. The rules may have changed."""
    terms, current = state.terms, state.match
    if current is None:
        return None
    try:
        start = Match.start(current.game, current.seats, terms.options, state.key, terms.loadouts)
        history = History(start)
        for step in steps:
            history.add(step.cause, step.seat, step.moves, step.stand_in)
        if _is_same_position(history.match, current):
            return history
        problem = "another position"
    except Exception as error:
        # An error's own text may quote a secret.
        problem = type(error).__name__
    logger.warning(
        "No takeback in session %s: playing its steps again gives %s.", terms.id, problem
    )
    return None


def _is_same_position(one: Match, other: Match) -> bool:
    # A set may be stored in any order, so states with different text can still be equal.
    is_same_state = one.saved.state == other.saved.state or one.copy_state() == other.copy_state()
    return is_same_state and one.saved.draw_count == other.saved.draw_count
