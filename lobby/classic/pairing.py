"""Finds a classic socket its session: the one that its user is playing, or a new one.

A socket asks again and again while it waits. It pairs itself only with someone who has asked since
it arrived, so both have just shown that they are there, whatever became of other workers.
"""

import time
from typing import NamedTuple

from django.db import transaction

from accounts.models import User
from gameservers import bus
from gameservers.models import GameSession, Status
from lobby import blocks, notice, rematch, seating
from lobby.classic.models import ClassicSession, ClassicWaiter

GAME = "connect_four"
QUEUE = "classic-queue"
"""The topic for hints that a classic socket began or stopped waiting."""
ASK_SECONDS = 1.0
# Longer than a busy server's delays, which must not cost anyone their place.
GONE_SECONDS = 10 * ASK_SECONDS


class Place(NamedTuple):
    session_id: str | None = None
    waiter_id: int | None = None
    is_first: bool = False
    """Whether nobody else was waiting before this socket."""


def ask(user: User, waiter_id: int | None) -> Place:
    """Return to a session, start one, or take or keep a place in the queue."""
    # Timed before any wait for a lock, during which the socket may close.
    return _ask(user, waiter_id, time.time())


@transaction.atomic
def _ask(user: User, waiter_id: int | None, now: float) -> Place:
    # Locked in one order, so that of two who could pair each other, one does and one finds it done.
    queue = list(ClassicWaiter.objects.select_for_update().order_by("pk"))
    if session_id := _being_played(user.pk):
        ClassicWaiter.objects.filter(user=user).delete()
        return Place(session_id)

    notice.check_new_games_allowed()
    me = next((waiter for waiter in queue if waiter.pk == waiter_id), None)
    if me is None:
        me = ClassicWaiter(user=user, arrived_at=now)
        bus.publish_on_commit(QUEUE, "")
    me.seen_at = now
    me.save()
    gone = [waiter.pk for waiter in queue if waiter.seen_at < now - GONE_SECONDS]
    ClassicWaiter.objects.filter(pk__in=gone).delete()

    unfit = {user.pk, *blocks.kept_apart_from(user.pk)}
    others = [waiter for waiter in queue if waiter.pk not in gone and waiter.user_id not in unfit]
    for other in others:
        if other.seen_at >= me.arrived_at and not _being_played(other.user_id):
            return Place(_pair(me, other) if me.pk < other.pk else _pair(other, me))
    return Place(None, me.pk, all(other.pk > me.pk for other in others))


def give_up(waiter_id: int) -> None:
    ClassicWaiter.objects.filter(pk=waiter_id).delete()
    bus.publish_on_commit(QUEUE, "")


@transaction.atomic
def answer(session_id: str, user: User, wants: bool) -> None:
    """Answer `playAgain`."""
    adopt(rematch.answer(session_id, user, wants).successor)


def adopt(session_id: str | None) -> None:
    """Make a rematch classic too, also when the last yes came from a browser."""
    if session_id:
        ClassicSession.objects.get_or_create(session_id=session_id)


def _being_played(user_id: int) -> str | None:
    sessions = GameSession.objects.filter(
        classic__isnull=False, seats__user_id=user_id, status=Status.PLAYING, failure=""
    )
    return sessions.order_by("-created_at").values_list("pk", flat=True).first()


def _pair(first: ClassicWaiter, second: ClassicWaiter) -> str:
    # Created and filled in one transaction, so the lobby never offers its seat to anyone else.
    session = seating.create_session(first.user, game=GAME, public=True)
    seating.join(session.id, second.user)
    ClassicSession.objects.create(session=session)
    ClassicWaiter.objects.filter(user__in=[first.user_id, second.user_id]).delete()
    bus.publish_on_commit(QUEUE, "")
    return session.id
