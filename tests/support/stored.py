"""Sessions made straight in a database, with time passed by moving the workers' heartbeat."""

import time
from functools import partial

from msgspec import to_builtins

from accounts.models import User
from gameservers.models import Worker
from gameservers.sessions import store, transitions
from lobby.tables import seating
from tests.support.clients import unique_name


def guest():
    return User.objects.create_guest(unique_name())


def waiting(game="dice", **terms):
    return seating.create_session(guest(), game=game, **terms).pk


def begun(game="dice", **terms):
    session_id = waiting(game, **terms)
    seating.join(session_id, guest())
    for seat in (0, 1):
        store.apply(session_id, partial(transitions.mark_ready, seat=seat, seed="ab"))
    return session_id


def move(session_id, after=0):
    """Make the last move on offer, `after` seconds from now."""

    def play(state, now):
        seat, prompt = next(iter(state.match.prompts.items()))
        choice = {"prompt": state.match.prompt_id(seat), "move": to_builtins(prompt.moves[-1])}
        return transitions.play(state, now + after, seat=seat, **choice)

    return store.apply(session_id, play)


def served_for(seconds):
    """As if a worker had been up for that long from now, and had acted on no deadline."""
    times = {"started_at": time.time() - 1000, "beat_at": time.time() + seconds}
    Worker.objects.update_or_create(pk="worker", defaults=times)


def backdate(server, session_id):
    """Make a running server's session one that was created long ago."""
    sql = "UPDATE gameservers_gamesession SET created_at = '2020-01-01 00:00:00' WHERE id = ?"
    server.sql(sql, session_id)


def pass_time(session_id, seconds):
    """Make a session as it would be if everything in it had happened this much earlier."""

    def earlier(state, now):
        snapshot = state.snapshot
        return state.with_snapshot(
            clocks=state.terms.time_control.postpone(snapshot.clocks, -seconds),
            agreements=snapshot.agreements and snapshot.agreements.postponed(-seconds),
        )

    return store.apply(session_id, earlier)
