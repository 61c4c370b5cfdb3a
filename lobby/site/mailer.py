"""Hands a message to the site's mail server. Only jobs call this, and they share one lane."""

from django.conf import settings
from django.core.mail import EmailMessage

from gameservers.jobs import queue

LANE = "mail"


class MailNotSent(OSError):
    """Its text is shown in the admin, as the reason why a job failed."""


def send(message: EmailMessage) -> None:
    queue.release_connection()
    try:
        message.send()
    except OSError as error:
        server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
        cause = f"{type(error).__name__}: {error}"
        raise MailNotSent(f"The mail server {server} did not take the message. {cause}") from error
