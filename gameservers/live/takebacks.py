"""Asks for a takeback. Unlike any other transition, that needs the session's stored steps."""

from functools import partial

from django.db import Error

from gameservers.database_health import Unavailable
from gameservers.live.session import LiveSession
from gameservers.sessions import store
from gameservers.sessions.agreement_transitions import propose
from gameservers.sessions.rewinding import find_rewind
from gameservers.sessions.state import SessionState
from gameservers.sessions.takeback_transitions import RewindNeeded, forbid, no_takebacks
from gameservers.sessions.takebacks import Rewind
from gameservers.threads import in_thread


async def ask_for_takeback(live: LiveSession, seat: int) -> None:
    """The steps are read only for a request that is in order, and again if play has moved on."""
    rewind = None
    try:
        # The move in question may have been made through another worker.
        await live.catch_up()
        while True:
            try:
                await live.act(partial(propose, seat=seat, kind="undo", rewind=rewind))
                return
            except RewindNeeded:
                rewind = await in_thread(_read_rewind, live.state, seat)
            if rewind is None:
                # Otherwise the button would stay, and each press would play the whole game again.
                await live.act(forbid)
                raise no_takebacks()
    except store.CommitUncertain:
        raise
    except Error as error:
        raise Unavailable() from error


def _read_rewind(state: SessionState, seat: int) -> Rewind | None:
    return find_rewind(state, seat, store.steps_between(state.terms.id, 1, state.seq))
