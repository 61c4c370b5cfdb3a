"""Gives imported members the link with which they choose a password."""

import logging
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.addresses.site import means_this_computer, site_origin
from accounts.models import User
from accounts.passwords import reset_links
from gameservers.jobs import queue
from gameservers.jobs.models import Job
from lobby.roster.models import ImportedMember
from lobby.site import identity, mailer

logger = logging.getLogger(__name__)

WELCOME_LINK = "mail_welcome_link"
WELCOME_BATCH = "queue_welcome_links"
# Jobs run in order, so other mail waits for one batch and not for the whole list.
BATCH_SIZE = 20
# While the mail server fails, no more than about this many are being tried again.
MAX_UNSENT = 40
WAIT_WHILE_FAILING = timedelta(seconds=30)
MIN_TIME_BETWEEN_MAILS = timedelta(minutes=10)


def waiting() -> QuerySet[User]:
    """The only accounts that may be given a link: imported, never used, and without rights."""
    return sanctions.users_who_may_play().filter(
        imported__isnull=False,
        last_login=None,
        # This is how Django marks a password as unusable.
        password__startswith="!",
        is_staff=False,
        is_superuser=False,
    )


def unmailed(users: QuerySet[User]) -> QuerySet[User]:
    """Those of these who have not been mailed a link, and for whom none is on its way."""
    never = users.filter(imported__mailed_at=None, imported__mail_due=False)
    return never.exclude(pk__in=_being_mailed())


def link(user: User, *, mailed: bool = False) -> str:
    return site_origin() + reset_links.welcome_path(user, mailed=mailed)


def address_warning() -> str:
    """Return a warning if the links would not work on anyone else's device, or else ""."""
    if not means_this_computer(site_origin()):
        return ""
    return _(
        "Links lead to %(address)s, which works only on this computer. "
        "Whoever runs the site can change that with the setting PARLOUR_PUBLIC_URL."
    ) % {"address": site_origin()}


@transaction.atomic
def mail_again(users: QuerySet[User]) -> int:
    """Mail fresh links, except where one is on its way or has just gone. Return how many."""
    reachable = users.exclude(email="").exclude(pk__in=_being_mailed())
    records = ImportedMember.objects.filter(user__in=reachable.values("pk"), mail_due=False)
    just_now = timezone.now() - MIN_TIME_BETWEEN_MAILS
    count = records.exclude(mailed_at__gt=just_now).update(mail_due=True)
    if count:
        start_mailing()
    return count


def start_mailing() -> None:
    """Have everyone mailed whose `mail_due` is set, in the current language."""
    queue.enqueue(WELCOME_BATCH, lane=mailer.LANE, language=translation.get_language())


@queue.handles(WELCOME_BATCH, gives_up=False)
def queue_batch(language: str) -> dict[str, str] | None:
    if len(_being_mailed()) >= MAX_UNSENT:
        raise queue.Postponed(timezone.now() + WAIT_WHILE_FAILING)
    due = ImportedMember.objects.filter(mail_due=True)
    with transaction.atomic():
        ids = list(due.select_for_update().order_by("pk").values_list("pk", flat=True)[:BATCH_SIZE])
        due.filter(pk__in=ids).update(mail_due=False)
        for user_id in ids:
            queue.enqueue(WELCOME_LINK, lane=mailer.LANE, user_id=user_id, language=language)
    return {"language": language} if due.exists() else None


@queue.handles(WELCOME_LINK)
def send_link(user_id: int, language: str) -> None:
    """The link is made here, so that the queue never stores one."""
    just_now = timezone.now() - MIN_TIME_BETWEEN_MAILS
    reachable = waiting().exclude(email="").exclude(imported__mailed_at__gt=just_now)
    if (user := reachable.filter(pk=user_id).first()) is None:
        return
    try:
        with translation.override(language):
            mailer.send(_message(user))
    except mailer.MailNotSent as error:
        if not _is_refused_for_good(error.__cause__):
            raise
        # A list has dead addresses, and retrying them would hold up the rest for a day.
        logger.warning("The mail server refused the address of user %d.", user_id)
    else:
        ImportedMember.objects.filter(pk=user_id).update(mailed_at=timezone.now())


def _is_refused_for_good(error: BaseException | None) -> bool:
    return isinstance(error, SMTPRecipientsRefused) and all(
        code >= 500 for code, _text in error.recipients.values()
    )


def _being_mailed() -> list[int]:
    jobs = Job.objects.filter(kind=WELCOME_LINK).exclude(run_at=None)
    return [arguments["user_id"] for arguments in jobs.values_list("arguments", flat=True)]


def _message(user: User) -> EmailMessage:
    site = identity.current().name
    body = _(
        "An account has been made for you on %(site)s. Your name there is:\n\n"
        "%(name)s\n\n"
        "Choose your password here:\n\n"
        "%(link)s\n\n"
        "The link works once, within %(days)d days.\n"
    ) % {
        "site": site,
        "name": user.name,
        "link": link(user, mailed=True),
        "days": reset_links.WELCOME_DAYS,
    }
    subject = _("Welcome to %(site)s, %(name)s") % {"site": site, "name": user.name}
    return EmailMessage(subject, body, to=[user.email])
