"""One wish to play makes one game, however it was expressed.

A wish is anything through which another person's request can begin a game for a user: a search, a
challenge that they sent, a rematch offer, a place in the classic queue, or a public table at which
they wait alone. `fulfil` ends them all when one game begins.

Whatever begins a game first calls `lock_players`, and only then reads the wish that it acts on. So
of two requests that could each seat a user, one does, and the other finds its wish gone.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import partial

from django.db import connection, transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusal import Refusal
from gameservers.models import GameSession, Seat, Status
from gameservers.sessions import store, transitions
from gameservers.workers import bus
from lobby.classic.models import ClassicWaiter
from lobby.matchmaking.models import Challenge, Seek
from lobby.models import RematchAnswer
from lobby.tables.listing import get_session

PLAYER_LOCKS = 1
"""The first half of each player's advisory lock key on PostgreSQL."""
NOTICE_TIME = timedelta(seconds=5)
"""How long a user may take to notice that a game was found for them."""


def lock_players(user_ids: Iterable[int]) -> None:
    """Lock these users until the transaction ends. Name them all at once, before any row lock.

    Their own rows would not do as locks, because the commit of a rated result needs those.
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
    """A transaction that has locked the user, everyone who sits at the table, and the session."""
    session = get_session(session_id)
    while True:
        locked = {user.pk, *_users_at(session)}
        with transaction.atomic():
            lock_players(locked)
            session = get_session(session_id, for_update=True)
            if _users_at(session) <= locked:
                yield session
                return
            # Someone sat down meanwhile. Rolling back frees the locks, to take them all in order.
            transaction.set_rollback(True)


def fulfil(session: GameSession, host_id: int | None) -> None:
    """End the other wishes of the people whose game is beginning. The caller has locked them.

    The host, who opened this table, keeps their other tables: opening several is asking for several
    games. A bot account keeps everything, since a program can play any number of games at once.
    """
    seats = session.seats.all()
    people = {seat.user_id for seat in seats if seat.user_id and not seat.bot_account}
    Seek.objects.filter(user__in=people, session=None).delete()
    ClassicWaiter.objects.filter(user__in=people).update(superseded=True)
    _end_challenges(people)
    _end_rematch_offers(people)
    # A game against bots alone is a way to pass the time until someone comes to the table.
    if len(_users_at(session)) > 1:
        _close_lone_tables(people - {host_id})


def refuse_if_just_matched(user: User, offered_at: datetime) -> None:
    """For a user who takes up an offer at the moment when their own search or challenge is met.

    They pressed the button without knowing of that game, so it is not a wish for a second one.
    """
    since = max(offered_at, timezone.now() - NOTICE_TIME)
    new_game = {"session__created_at__gt": since, "session__ended_at": None}
    if not user.is_bot and (
        Seek.objects.filter(user=user, **new_game).exists()
        or Challenge.objects.filter(challenger=user, **new_game).exists()
    ):
        raise Refusal("busy", _("Another game has just begun for you."))


def _users_at(session: GameSession) -> set[int]:
    return {seat.user_id for seat in session.seats.all() if seat.user_id is not None}


def _end_challenges(user_ids: set[int]) -> None:
    now = timezone.now()
    pending = Challenge.objects.filter(
        challenger__in=user_ids, declined=False, session=None, expires_at__gt=now
    )
    if opponents := list(pending.values_list("opponent", flat=True)):
        pending.update(expires_at=now, superseded=True)
        bus.publish_on_commit(bus.PLAYERS, " ".join(map(str, opponents)))


def _end_rematch_offers(user_ids: set[int]) -> None:
    now = timezone.now()
    theirs = Seat.objects.filter(
        session=OuterRef("session"), index=OuterRef("seat"), user_id__in=user_ids
    )
    offers = RematchAnswer.objects.filter(Exists(theirs), wants=True, expires_at__gt=now)
    if session_ids := set(offers.values_list("session", flat=True)):
        offers.update(expires_at=now)
        for session_id in session_ids:
            bus.publish_on_commit(bus.SESSIONS, session_id)


def _close_lone_tables(user_ids: set[int]) -> None:
    """A private table, or one where people have gathered, is an arrangement with them and stays."""
    seated = Seat.objects.filter(session=OuterRef("pk"), user_id__isnull=False)
    company = Exists(seated.exclude(user_id=OuterRef("creator_id")))
    tables = GameSession.objects.filter(
        ~company, status=Status.OPEN, public=True, creator_id__in=user_ids
    )
    for session_id in list(tables.values_list("pk", flat=True)):
        store.apply(session_id, partial(transitions.end, reason="other_game"))
