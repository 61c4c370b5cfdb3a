"""Pushes a notification to each of its user's browsers, with one job for each."""

import json
from datetime import timedelta
from http import HTTPStatus

from django.utils import timezone

from accounts import quick_queries
from gameservers.jobs import queue
from gameservers.jobs.models import Job, JobQuerySet
from lobby.notifications import delivery, listing, push_service, wording
from lobby.notifications.models import (
    Channel,
    Notification,
    Preferences,
    PushSubscription,
    TournamentNews,
)

PUSH_NOTIFICATION = "push_notification"
# A push service takes 4 KiB, and one character may take four bytes.
MAX_BODY_LENGTH = 500
# Even for a live tournament, these are worth knowing hours later.
LASTING_NEWS = (
    TournamentNews.PARTNER_WANTED,
    TournamentNews.PARTNER_DECLINED,
    TournamentNews.PARTNER_LEFT,
    TournamentNews.RESCHEDULED,
    TournamentNews.CANCELLED,
)


def enqueue(notifications: list[Notification]) -> None:
    by_user = {notification.user_id: notification for notification in notifications}
    sql = f"SELECT id, user_id FROM {PushSubscription._meta.db_table} WHERE user_id IN %s"
    for subscription_id, user_id in quick_queries.rows(sql, set(by_user)):
        queue.enqueue(
            PUSH_NOTIFICATION,
            lane=_lane(user_id),
            notification_id=by_user[user_id].pk,
            subscription_id=subscription_id,
        )


def jobs_for(user_id: int) -> JobQuerySet:
    return Job.objects.filter(lane=_lane(user_id))


@queue.handles(PUSH_NOTIFICATION)
def push_notification(notification_id: int, subscription_id: int) -> None:
    notification = listing.with_subjects().filter(pk=notification_id).first()
    if notification is None:
        return
    # Someone else may have logged in at that browser since.
    stored = PushSubscription.objects.filter(pk=subscription_id, user=notification.user_id)
    preferences = Preferences.of(notification.user_id)
    wanted = delivery.still_wanted([notification], Channel.PUSH, preferences)
    if not (wanted and (subscription := stored.first())):
        return
    delivery.postpone_if_untimely(wanted, preferences)
    with delivery.writing_for(preferences):
        payload = _payload(notification)
    try:
        push_service.send(subscription, payload, _keep_for(notification))
    except push_service.PushFailed as error:
        if error.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            stored.delete()
            return
        stored.update(error=str(error))
        raise
    stored.update(pushed_at=timezone.now(), error="")


def _lane(user_id: int) -> str:
    """Users choose their endpoints, so one that hangs may hold up nobody's pushes but theirs."""
    return f"pushes to user {user_id}"


def _keep_for(notification: Notification) -> timedelta:
    """Return how long the service should keep a push for a device that is switched off."""
    game = notification.challenge or notification.session or notification.tournament
    is_lasting = notification.subject in LASTING_NEWS or (game and game.is_slow)
    return timedelta(days=3) if is_lasting else timedelta(minutes=10)


def _payload(notification: Notification) -> bytes:
    fields = {
        "title": notification.get_kind_display(),
        "body": wording.text_with_deadline(notification)[:MAX_BODY_LENGTH],
        "url": wording.url(notification),
        "kind": notification.kind,
        "unread": listing.unread_count(notification.user_id),
    }
    return json.dumps(fields, ensure_ascii=False).encode()
