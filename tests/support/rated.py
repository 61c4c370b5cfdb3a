"""Rated games, ended straight in the database."""

from functools import partial

from accounts.models import User
from games.engine import Outcome
from gameservers.models import GameSession
from gameservers.sessions import store, transitions
from lobby.tables import seating
from tests.support import stored


def members(*names):
    return [User.objects.create_user(name) for name in names]


def seated(*players, game="dice", rated=True, **terms):
    session = seating.create_session(
        players[0], game=game, seats=len(players), rated=rated, **terms
    )
    for player in players[1:]:
        seating.join(session.id, player)
    return session.id


def begun(*players, **terms):
    session_id = seated(*players, **terms)
    for seat in range(len(players)):
        store.apply(session_id, partial(transitions.mark_ready, seat=seat, seed="ab"))
    return session_id


def under_way(*players, **terms):
    """A game of Connect Four in which both players have moved."""
    session_id = begun(*players, game="connect_four", **terms)
    for _ in players:
        stored.move(session_id)
    return session_id


def resign(session_id, seat):
    return store.apply(session_id, partial(transitions.forfeit, seat=seat, reason="resigned"))


def played(*players, ranks=(1, 2), **terms):
    session_id = seated(*players, **terms)
    result = {"status": "finished", "outcome": Outcome(tuple(ranks), "target")}
    store.apply(session_id, partial(transitions.take_result, **result, reason="", record=None))
    return GameSession.objects.get(pk=session_id)
