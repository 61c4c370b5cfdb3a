"""Decides whether and when a notification leaves the site. Push and mail follow the same rules.

This is decided when the job runs, so that it goes by how things stand then.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.utils import timezone, translation

from accounts import sanctions
from gameservers.jobs.queue import Postponed
from gameservers.models import Status
from lobby.blocks import blocking
from lobby.notifications import tournament_news, viewing
from lobby.notifications.models import Channel, Kind, Notification, Preferences

RECHECK_AFTER = timedelta(seconds=5)
# A page that is really being looked at marks a notification as read well within this time.
MAX_WAIT_FOR_PAGE = timedelta(minutes=1)


def still_wanted(
    notifications: Iterable[Notification], channel: Channel, preferences: Preferences
) -> list[Notification]:
    """Return those of one user's notifications that should be sent by this channel."""
    if not sanctions.may_play(preferences.user_id):
        return []
    kinds, blocked = preferences.kinds_for(channel), set(blocking.blocked_by(preferences.user_id))
    return [
        each
        for each in notifications
        if each.read_at is None
        and each.kind in kinds
        and not _is_stale(each)
        and blocked.isdisjoint(_caused_by(each))
    ]


def postpone_if_untimely(notifications: list[Notification], preferences: Preferences) -> None:
    """Raise `Postponed` in quiet hours, or while the user is looking at what it is about.

    The page that they are looking at marks the notification as read. If it does not, because its
    connection is dead, the notification is sent after all.
    """
    now = timezone.now()
    if until := preferences.end_of_quiet_hours(now):
        raise Postponed(until)
    shown = viewing.shown_to(preferences.user_id)
    for notification in (n for n in notifications if now - n.created_at < MAX_WAIT_FOR_PAGE):
        session = notification.session
        # Any page takes its player to a live game that has begun.
        is_live_start = notification.kind == Kind.GAME_STARTED and session and not session.is_slow
        if notification.page in shown or (is_live_start and shown):
            raise Postponed(now + RECHECK_AFTER)


@contextmanager
def writing_for(preferences: Preferences) -> Iterator[None]:
    """Use the reader's language and time zone."""
    with translation.override(preferences.language), timezone.override(preferences.time_zone):
        yield


def _is_stale(notification: Notification) -> bool:
    if notification.challenge:
        return notification.challenge.status != "pending"
    if notification.kind == Kind.TOURNAMENT:
        return tournament_news.is_stale(notification)
    session = notification.session
    if notification.kind != Kind.INVITATION or session is None:
        return False
    return session.status != Status.OPEN or session.seat_of(notification.user_id) is not None


def _caused_by(notification: Notification) -> set[int | None]:
    # The last warning comes from the clock, so that a block cannot cost its maker the game.
    if notification.kind == Kind.TIME_LOW or notification.passes_blocks:
        return set()
    seats = notification.session.seat_list if notification.session else ()
    return {notification.sender_id} if notification.sender_id else {s.user_id for s in seats}
