"""What staff can do to a session.

Each action is a transition, and returns a line for the admin's log.
"""

from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.refusal import Refusal
from gameservers.models import GameSession
from gameservers.sessions import store, transitions
from gameservers.sessions.state import SessionState
from gameservers.workers import bus

REASON = "moderator"


def end(session: GameSession) -> str:
    if not _changes(session, partial(transitions.end, reason=REASON)):
        raise Refusal("ended", _("This session has already ended."))
    return _("Ended the session without a result.")


def forfeit(session: GameSession, index: int) -> str:
    def take_out(state: SessionState, now: float) -> SessionState | None:
        if state.is_running and state.match:
            return transitions.forfeit(state, now, seat=index, reason=REASON)
        return None

    if session.running_on:
        message = _("A seat on an external server cannot be forfeited. End the session instead.")
        raise Refusal("external", message)
    seat = session.seats.filter(index=index).first()
    if seat is None or not _changes(session, take_out):
        raise Refusal("not_playing", _("That seat is not in play."))
    return _("Forfeited the seat of %(name)s.") % {"name": seat.name}


def resume(session: GameSession) -> str:
    if session.has_ended or not session.failure:
        raise Refusal("not_set_aside", _("This session is not set aside."))
    if not _changes(session, transitions.recover):
        raise Refusal("still_failing", _("The rules still fail, so the session stays set aside."))
    return _("Resumed the session.")


@transaction.atomic
def delete(session: GameSession) -> None:
    state = store.apply(session.pk, partial(transitions.end, reason="deleted"))
    bus.session_changed(session.pk, (player.user for player in state.terms.players))
    GameSession.objects.filter(pk=session.pk).delete()


def _changes(session: GameSession, transition: transitions.Transition) -> bool:
    """Apply a transition, and return whether its last attempt changed the session."""
    changed = False

    def noting(state: SessionState, now: float) -> SessionState | None:
        nonlocal changed
        changed = False
        after = transition(state, now)
        changed = after is not None
        return after

    store.apply(session.pk, noting)
    return changed
