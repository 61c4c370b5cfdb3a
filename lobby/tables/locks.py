"""Locks players, so that two requests cannot each start a game for the same person.

Whatever starts a game calls `lock_players` first, and only then reads the search, challenge or
offer that it acts on. Players are always locked before any row, which avoids deadlocks.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from accounts.models import User
from gameservers.models import GameSession
from lobby.tables.listing import get_session

PLAYER_LOCKS = 1
"""The first of the two numbers in each player's advisory lock key on PostgreSQL."""


def lock_players(user_ids: Iterable[int]) -> None:
    """Lock these users until the transaction ends. Name them all at once, before any row lock.

    These are advisory locks. The users' rows cannot be used, because committing a rated result
    locks those.
    """
    # On SQLite, a transaction already excludes every other.
    if connection.vendor == "postgresql":
        keys = sorted({user_id % 2**31 for user_id in user_ids})
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_advisory_xact_lock(%s, key) FROM unnest(%s::integer[]) AS key",
                [PLAYER_LOCKS, keys],
            )


@contextmanager
def locked_table(session_id: str, user: User) -> Iterator[GameSession]:
    """Open a transaction that has locked the user, everyone at the table, and the session."""
    # On SQLite a transaction excludes every other, so there is no need to read the seats first.
    if connection.vendor == "sqlite":
        with transaction.atomic():
            yield get_session(session_id)
        return
    session = get_session(session_id)
    while True:
        locked = {user.pk, *users_at(session)}
        with transaction.atomic():
            lock_players(locked)
            session = get_session(session_id, for_update=True)
            if users_at(session) <= locked:
                yield session
                return
            # Someone sat down meanwhile. Rolling back frees the locks, to take them all in order.
            transaction.set_rollback(True)


def users_at(session: GameSession) -> set[int]:
    return {seat.user_id for seat in session.seat_list if seat.user_id is not None}
