"""A player's name at tables and in tournaments. Pages, records and sockets take it from there."""

from contextlib import suppress
from functools import partial

from django.db import transaction

from gameservers.models import GameSession, Seat, Status
from gameservers.sessions import store, transitions
from lobby.tables.listing import with_status
from lobby.tournaments.players import show_new_name


def rename_seats(user_id: int, name: str) -> None:
    show_new_name(user_id, name)
    if Seat.objects.filter(user_id=user_id).exclude(name=name).update(name=name):
        # Do this after the commit. A worker that ends a game locks the session before its users, so
        # locking it now could deadlock.
        transaction.on_commit(partial(_refresh_running_sessions, user_id), robust=True)


def _refresh_running_sessions(user_id: int) -> None:
    running = with_status(GameSession.objects.under_way_for(user_id), Status.PLAYING)
    for session_id in running.filter(server=None).values_list("pk", flat=True):
        with suppress(GameSession.DoesNotExist):
            store.apply(session_id, transitions.bump_revision)
