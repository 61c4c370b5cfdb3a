"""The site's mail. Each message is a job, so a mail server that is down only delays it."""

from django.http import HttpRequest
from django.utils import translation

from accounts.passwords import reset_links
from gameservers.jobs import queue

PASSWORD_LINK = "mail_password_link"


def send_password_links(request: HttpRequest, name_or_email: str) -> None:
    """Mail each account that matches. The caller learns nothing of whether any did."""
    for user in reset_links.recipients(request, name_or_email):
        queue.enqueue(PASSWORD_LINK, user_id=user.pk, language=translation.get_language())


@queue.handles(PASSWORD_LINK)
def send_password_link(user_id: int, language: str) -> None:
    """Make and send the link.

    It is made here so that the queue never stores one, and it is valid for a full day.
    """
    if user := reset_links.reachable_users().filter(pk=user_id).first():
        with translation.override(language):
            reset_links.mail_for(user).send()
