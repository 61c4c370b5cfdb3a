"""Mail about an account. Each message is a job, so a mail server that is down only delays it."""

from contextlib import suppress
from typing import Any

from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import throttles
from accounts.models import User
from accounts.passwords import reset_links
from accounts.refusal import Refusal
from accounts.self_service import email_verification
from accounts.signals import email_entered
from gameservers.jobs import queue
from lobby.site import identity, mailer

PASSWORD_LINK = "mail_password_link"
VERIFICATION_LINK = "mail_verification_link"
MAX_VERIFICATIONS_PER_HOUR = 5


def send_password_links(request: HttpRequest, name_or_email: str) -> None:
    """Mail each account that matches. The caller learns nothing of whether any did."""
    for user in reset_links.recipients(request, name_or_email):
        _enqueue(PASSWORD_LINK, user)


@queue.handles(PASSWORD_LINK)
def send_password_link(user_id: int, language: str) -> None:
    """Make and send the link.

    It is made here so that the queue never stores one, and it is valid for a full day.
    """
    if user := reset_links.reachable_users().filter(pk=user_id).first():
        with translation.override(language):
            mailer.send(reset_links.mail_for(user, identity.current().name))


def ask_to_verify(user: User) -> None:
    """Mail a link to the user's address, unless it is verified already."""
    if not mailer.is_configured():
        raise Refusal("no_mail", _("This site sends no mail."))
    if not user.email:
        raise Refusal("no_email", _("Enter an email address first."))
    if not user.is_email_verified:
        for sender_or_mailbox in (str(user.pk), user.email.lower()):
            throttles.check("verification", sender_or_mailbox, MAX_VERIFICATIONS_PER_HOUR, 60 * 60)
        _enqueue(VERIFICATION_LINK, user)


@receiver(email_entered)
def verify_new_address(user: User, **kwargs: Any) -> None:
    # The address is stored all the same, and its page offers to send the link again.
    with suppress(Refusal):
        ask_to_verify(user)


@queue.handles(VERIFICATION_LINK)
def send_verification_link(user_id: int, language: str) -> None:
    user = reset_links.reachable_users().filter(pk=user_id).first()
    if user and not user.is_email_verified:
        with translation.override(language):
            mailer.send(email_verification.mail_for(user, identity.current().name))


def _enqueue(kind: str, user: User) -> None:
    queue.enqueue(kind, lane=mailer.LANE, user_id=user.pk, language=translation.get_language())
