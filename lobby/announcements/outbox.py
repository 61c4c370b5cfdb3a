"""Stores events for the channels that want them, and sends what has gathered as one message.

Each announcement has a job, and whichever job finds the channel free sends all that is waiting.
A job that finds it busy leaves its work to a newer announcement's job, if there is one. So however
long a service is down, about one job waits for it.

To announce a further kind of event, add it to `Event` and to `wording.TOPICS`, and call `announce`
in the transaction that causes it.
"""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils import timezone, translation

from gameservers.jobs import queue
from gameservers.jobs.models import Job
from gameservers.models import GameSession, Status
from gameservers.signals import session_ended
from lobby.announcements import sending, wording
from lobby.announcements.models import Announcement, ChatChannel, Event
from lobby.tables.signals import table_opened

SEND_ANNOUNCEMENTS = "send_announcements"
GATHERING_TIME = timedelta(seconds=8)
# A channel gets one attempt in this time. It is well over `sending.SEND_TIMEOUT_SECONDS`, so it
# also keeps a second worker from sending what the first is still sending.
INTERVAL = timedelta(minutes=1)
# What could not be sent for this long is no longer news.
MAX_AGE = timedelta(days=1)
# This keeps a query within the number of values that a database takes.
MAX_BATCH = 10_000


@receiver(table_opened)
def announce_table(session: GameSession, **kwargs: Any) -> None:
    if session.public:
        announce(Event.TABLE_WAITING, session.pk)


@receiver(session_ended)
def announce_result(session: GameSession, **kwargs: Any) -> None:
    if session.public and session.status == Status.FINISHED:
        announce(Event.RESULT, session.pk)


def announce(event: Event, subject: str) -> None:
    """Store an event as part of the current transaction. This locks nothing and sends nothing."""
    for channel_id, events in ChatChannel.objects.values_list("pk", "events"):
        if event in events:
            row = Announcement.objects.create(channel_id=channel_id, event=event, subject=subject)
            ids = {"channel_id": channel_id, "announcement_id": row.pk}
            queue.enqueue(SEND_ANNOUNCEMENTS, lane=_lane(channel_id), delay=GATHERING_TIME, **ids)


@queue.handles(SEND_ANNOUNCEMENTS, gives_up=False)
def send_announcements(channel_id: int, announcement_id: int) -> dict[str, Any] | None:
    channel = ChatChannel.objects.filter(pk=channel_id).first()
    waiting = Announcement.objects.filter(channel=channel_id, created_at__gte=_stale_before())
    if channel is None or not waiting.filter(pk=announcement_id).exists():
        return None
    if channel.next_attempt_at > timezone.now():
        if waiting.filter(pk__gt=announcement_id).exists():
            return None
        raise queue.Postponed(channel.next_attempt_at)

    batch = list(waiting.order_by("pk")[:MAX_BATCH])
    if text := _message(channel, batch):
        free = ChatChannel.objects.filter(pk=channel_id, next_attempt_at=channel.next_attempt_at)
        if not free.update(next_attempt_at=timezone.now() + INTERVAL):
            raise queue.Postponed(timezone.now())
        sending.send(channel, text)
    Announcement.objects.filter(pk__in=[row.pk for row in batch]).delete()

    # Rows may be committed out of order, so the job of one that is left may have relied on this.
    left = waiting.filter(pk__lte=max([announcement_id, *(row.pk for row in batch)])).last()
    return {"channel_id": channel_id, "announcement_id": left.pk} if left else None


def retry_now(channel: ChatChannel) -> None:
    """Cut short the wait after a failure, because the channel may have been mended."""
    queue.retry(Job.objects.failed().filter(lane=_lane(channel.pk)))


def stale() -> QuerySet[Announcement]:
    return Announcement.objects.filter(created_at__lt=_stale_before())


def _stale_before() -> datetime:
    return timezone.now() - MAX_AGE


def _message(channel: ChatChannel, batch: list[Announcement]) -> str:
    subjects = defaultdict(list)
    for row in batch:
        if row.event in channel.events:
            subjects[row.event].append(row.subject)
    with translation.override(channel.language):
        return wording.message(subjects)


def _lane(channel_id: int) -> str:
    return f"announcements {channel_id}"
