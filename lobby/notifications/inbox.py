"""Storing notifications, and marking them as read."""

from collections.abc import Iterable
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from accounts import quick_queries
from accounts.models import User
from gameservers.workers import bus
from lobby.blocks import blocking
from lobby.notifications import mail, push
from lobby.notifications.models import Kind, Notification


def topic_of(user_id: int) -> str:
    """Return the bus's topic for a user's notifications being stored or read. There is no text."""
    return f"notifications:{user_id}"


def notify(
    user_ids: Iterable[int | None],
    kind: Kind,
    *,
    slow: bool,
    sender: int | None = None,
    **about: Any,
) -> None:
    """Store a notification for each of these users, with the jobs that will deliver it.

    This may run inside a group commit, so it only writes rows. Mail is too late for a live game, so
    it is sent only if the game is `slow`.
    """
    wanted = {user_id for user_id in user_ids if user_id is not None}
    if not wanted:
        return
    blockers = wanted & blocking.blockers_of(sender) if sender else set()
    if blockers and not Notification(kind=kind, **about).passes_blocks:
        wanted -= blockers
    sql = f"SELECT id FROM {User._meta.db_table} WHERE id IN %s AND is_active"
    users = quick_queries.select(User, "id IN %s", wanted) if slow else []
    by_mail = {user.pk for user in users if mail.can_reach(user)}
    notifications = [
        Notification(
            user_id=user_id, kind=kind, sender_id=sender, awaits_mail=user_id in by_mail, **about
        )
        for (user_id,) in quick_queries.rows(sql, wanted)
    ]
    if not notifications:
        return
    for notification in notifications:
        quick_queries.insert(notification)
        if notification.awaits_mail:
            mail.enqueue(notification)
    push.enqueue(notifications)
    _announce(wanted)


def mark_read(user_ids: Iterable[int | None], **which: Any) -> None:
    """Take notifications off the bell on every device, and stop any that are yet to be sent."""
    readers = {user_id for user_id in user_ids if user_id is not None}
    unread = Notification.objects.filter(user__in=readers, read_at=None, **which)
    if not unread.exists():
        return
    # A row that is locked is being marked by someone else. Waiting for it could deadlock with a
    # group commit, and so hold up every move.
    with transaction.atomic(savepoint=False):
        unlocked = unread.select_for_update(skip_locked=True, of=["self"]).values("pk")
        Notification.objects.filter(pk__in=unlocked).update(read_at=timezone.now())
        _announce(readers)


def mark_session_read(
    user_ids: Iterable[int | None], session_id: str, kinds: Iterable[str] = Kind.values
) -> None:
    """`mark_read` for a session's notifications, made quick since it runs in group commits."""
    readers = {user_id for user_id in user_ids if user_id is not None}
    unread = (
        f"SELECT id FROM {Notification._meta.db_table}"
        " WHERE session_id = %s AND user_id IN %s AND kind IN %s AND read_at IS NULL"
    )
    if connection.features.has_select_for_update_skip_locked:
        unread += " FOR UPDATE SKIP LOCKED"
    which = (session_id, readers, [str(kind) for kind in kinds])
    if quick_queries.update(Notification, f"id IN ({unread})", *which, read_at=timezone.now()):
        _announce(readers)


def mark_tournament_read(user_id: int | None, tournament_id: int) -> None:
    """Mark a tournament's own news. A pairing stays unread until its table is looked at."""
    mark_read([user_id], kind=Kind.TOURNAMENT, tournament=tournament_id)


def _announce(user_ids: Iterable[int]) -> None:
    for user_id in user_ids:
        bus.publish_on_commit(topic_of(user_id), "")
