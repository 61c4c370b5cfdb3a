"""Mails a user's unread notifications, gathered into one message.

Each notification has a job, but only the job of the oldest one that is waiting sends anything, and
it sends them all. So two workers cannot mail the same user at once, and however long the mail
server is down, what has piled up arrives as one message.
"""

from collections import defaultdict
from datetime import datetime, timedelta

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.addresses.site import site_origin
from accounts.models import User
from gameservers.jobs import queue
from gameservers.jobs.models import Job, JobQuerySet
from lobby.notifications import delivery, listing, wording
from lobby.notifications.models import Channel, Kind, Notification, Preferences
from lobby.site import identity, mailer

MAIL_NOTIFICATIONS = "mail_notifications"
UNSUBSCRIBE_SALT = "parlour.unsubscribe"
# A message waits until nothing has been added for one delay, but for at most this many delays.
MAX_DELAYS = 8
MAX_WAIT_FOR_OLDER_JOB = timedelta(hours=1)


def can_reach(user: User) -> bool:
    return user.is_email_verified and mailer.is_configured()


def enqueue(notification: Notification) -> None:
    ids = {"user_id": notification.user_id, "notification_id": notification.pk}
    queue.enqueue(MAIL_NOTIFICATIONS, lane=mailer.LANE, delay=_delay(), **ids)


def jobs_for(user_id: int) -> JobQuerySet:
    return Job.objects.filter(kind=MAIL_NOTIFICATIONS, arguments__user_id=user_id)


@queue.handles(MAIL_NOTIFICATIONS, gives_up=False)
def mail_notifications(user_id: int, notification_id: int) -> None:
    waiting = Notification.objects.filter(user=user_id, awaits_mail=True)
    created = dict(waiting.values_list("pk", "created_at"))
    ids = sorted(created)
    if notification_id not in ids:
        return
    if notification_id != ids[0]:
        # The older job will most likely send this one too, so look again less and less often.
        age = timezone.now() - created[notification_id]
        raise queue.Postponed(timezone.now() + min(age, MAX_WAIT_FOR_OLDER_JOB))
    preferences = Preferences.of(user_id)
    gathered = listing.with_subjects().filter(pk__in=ids)
    wanted = delivery.still_wanted(gathered, Channel.MAIL, preferences)
    if wanted and can_reach(wanted[0].user):
        if (send_at := _gathered_at(wanted)) > timezone.now():
            raise queue.Postponed(send_at)
        delivery.postpone_if_untimely(wanted, preferences)
        with delivery.writing_for(preferences):
            mailer.send(_message(wanted[0].user, wanted))
    waiting.filter(pk__in=ids).update(awaits_mail=False)


def unsubscriber(secret: str) -> User | None:
    """Return the user whose mail carried this link. It never expires, and can do nothing else."""
    try:
        user_id = signing.Signer(salt=UNSUBSCRIBE_SALT).unsign(secret)
    except signing.BadSignature:
        return None
    return User.objects.filter(pk=user_id).first()


def unsubscribe(user: User) -> None:
    preferences = Preferences.objects.get_or_create(user=user)[0]
    preferences.choose(Channel.MAIL, [])
    preferences.save(update_fields=["muted"])


def _delay() -> timedelta:
    return timedelta(seconds=settings.PARLOUR_MAIL_DELAY_SECONDS)


def _gathered_at(notifications: list[Notification]) -> datetime:
    oldest, newest = notifications[0].created_at, notifications[-1].created_at
    return min(newest + _delay(), oldest + MAX_DELAYS * _delay())


def _message(user: User, notifications: list[Notification]) -> EmailMessage:
    texts_by_link: dict[str, list[str]] = defaultdict(list)
    for notification in notifications:
        texts, text = (
            texts_by_link[wording.url(notification)],
            wording.text_with_deadline(notification),
        )
        if text not in texts:
            texts.append(text)
    count = len(texts_by_link)
    subject = ngettext("News from %(count)d game", "News from %(count)d games", count)
    if any(each.kind == Kind.TOURNAMENT for each in notifications):
        subject = _("News from your games and tournaments")
    subject = wording.text(notifications[-1]) if count == 1 else subject % {"count": count}

    secret = signing.Signer(salt=UNSUBSCRIBE_SALT).sign(str(user.pk))
    links = {
        "settings": site_origin() + reverse("notification_settings"),
        "unsubscribe": site_origin() + reverse("unsubscribe", args=[secret]),
    }
    footer = _("Choose what is mailed to you: %(settings)s\nStop all such mail: %(unsubscribe)s")
    paragraphs = ["\n".join([*texts, link]) for link, texts in texts_by_link.items()]
    return EmailMessage(
        f"{identity.current().name}: {subject}",
        "\n\n".join([*paragraphs, footer % links]),
        to=[user.email],
        headers={
            # These two let a mail program unsubscribe with one click, as in RFC 8058.
            "List-Unsubscribe": f"<{links['unsubscribe']}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
        },
    )
