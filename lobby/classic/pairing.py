"""Finds a classic socket its session: the one that its user is playing, or a new one.

A waiting socket polls `ask`. It is paired only with a socket that has polled since it arrived, so
both are known to be open even if another worker has died.
"""

import time
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusal import Refusal
from gameservers.models import GameSession, Status
from gameservers.sessions import store, takeback_transitions
from gameservers.workers import bus
from lobby.blocks import blocking
from lobby.classic.models import ClassicSession, ClassicWaiter
from lobby.matchmaking import rematch
from lobby.site import notice
from lobby.tables import eligibility, locks, starting, terms
from lobby.tables.starting import Human

GAME = "connect_four"
QUEUE = "classic-queue"
"""The topic for hints that a classic socket began or stopped waiting."""
POLL_SECONDS = 1.0
# This is longer than the delays of a busy server, which must not cost anyone their place.
WAITER_TIMEOUT_SECONDS = 10 * POLL_SECONDS


class Place(NamedTuple):
    session_id: str | None = None
    waiter_id: int | None = None
    is_first: bool = False
    """Whether nobody else was waiting before this socket."""


def ask(user: User, waiter_id: int | None) -> Place:
    """Return to a session, start one, or take or keep a place in the queue."""
    # Take the time before waiting for a lock, because the socket may close during the wait.
    now = time.time()
    with transaction.atomic():
        locks.lock_players([user.pk])
        if session_id := _being_played(user.pk):
            ClassicWaiter.objects.filter(user=user).delete()
            return Place(session_id)
        me = _keep_place(user, waiter_id, now)
        queue = list(ClassicWaiter.objects.order_by("pk"))
    if gone := [waiter.pk for waiter in queue if waiter.seen_at < now - WAITER_TIMEOUT_SECONDS]:
        ClassicWaiter.objects.filter(pk__in=gone).delete()

    unfit = {user.pk, *blocking.kept_apart_from(user.pk)}
    others = [
        waiter
        for waiter in queue
        if waiter.pk not in gone and waiter.user_id not in unfit and not waiter.superseded
    ]
    for other in others:
        if other.seen_at >= me.arrived_at and (session_id := _pair(me, other)):
            return Place(session_id)
    return Place(None, me.pk, all(other.pk > me.pk for other in others))


def give_up(waiter_id: int) -> None:
    ClassicWaiter.objects.filter(pk=waiter_id).delete()
    bus.publish_on_commit(QUEUE, "")


@transaction.atomic
def answer(session_id: str, user: User, wants: bool) -> None:
    """Answer `playAgain`. A no is final here, since the socket then closes."""
    adopt(rematch.answer(session_id, user, wants, may_withdraw=False).successor)


def adopt(session_id: str | None) -> None:
    """Make a session classic. A rematch is too, also when the last yes came from a browser."""
    if session_id:
        ClassicSession.objects.get_or_create(session_id=session_id)
        # The classic protocol has no message for a takeback.
        store.apply(session_id, takeback_transitions.forbid)


def _being_played(user_id: int) -> str | None:
    sessions = GameSession.objects.live().filter(
        classic__isnull=False, seats__user_id=user_id, status=Status.PLAYING, failure=""
    )
    return sessions.order_by("-created_at").values_list("pk", flat=True).first()


def _keep_place(user: User, waiter_id: int | None, now: float) -> ClassicWaiter:
    notice.check_new_games_allowed()
    me = ClassicWaiter.objects.filter(pk=waiter_id or 0).first()
    if me is None:
        me = ClassicWaiter(user=user, arrived_at=now)
        bus.publish_on_commit(QUEUE, "")
    elif me.superseded:
        raise Refusal("busy", _("Another game has just begun for you."))
    me.seen_at = now
    me.save()
    return me


@transaction.atomic
def _pair(me: ClassicWaiter, other: ClassicWaiter) -> str | None:
    """Start a session for two waiters, and return its id.

    Another request may have started one first.
    """
    users = [me.user_id, other.user_id]
    locks.lock_players(users)
    if session_id := _being_played(me.user_id):
        return session_id
    both = ClassicWaiter.objects.filter(pk__in=[me.pk, other.pk], superseded=False)
    players = [Human(waiter.user) for waiter in both.order_by("pk")]
    if len(players) < 2 or _being_played(other.user_id):
        return None
    eligibility.check_group([player.user for player in players], rated=False)
    table = terms.usual_terms(GAME, public=True)
    session = starting.start_session(table, players, creator_id=players[0].user.pk)
    adopt(session.id)
    ClassicWaiter.objects.filter(user__in=users).delete()
    bus.publish_on_commit(QUEUE, "")
    return session.id
