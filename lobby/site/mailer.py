"""Hands a message to the site's mail server. The jobs that call this share one lane."""

from email.utils import parseaddr, quote
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage, get_connection

from accounts.addresses.site import site_origin
from gameservers.jobs import queue
from lobby.site import identity
from lobby.site.models import MailServer

LANE = "mail"


class MailNotSent(OSError):
    """Its text is shown in the admin, as the reason why a job failed."""


def is_set_by_operator() -> bool:
    """Whether `PARLOUR_MAIL_URL` names the mail server, which the admin then cannot change."""
    return bool(settings.EMAIL_HOST)


def is_configured() -> bool:
    return is_set_by_operator() or bool(MailServer.current().host)


def send(message: EmailMessage) -> None:
    """Send a message under the site's name, and with its signature."""
    site = identity.current()
    sender, server = _sender_and_server()
    if not server["host"]:
        raise MailNotSent("The site has no mail server.")
    display_name, address = parseaddr(sender)
    message.from_email = f'"{quote(display_name or site.name)}" <{address}>'
    signature = "\n".join(filter(None, [site.name, site_origin(), site.contact]))
    message.body = f"{message.body.rstrip()}\n\n-- \n{signature}\n"
    queue.release_connection()
    try:
        get_connection(**server).send_messages([message])
    except (OSError, ValueError) as error:
        where = f"{server['host']}:{server['port']}"
        cause = f"{type(error).__name__}: {error}"
        raise MailNotSent(f"The mail server {where} did not take the message. {cause}") from error


def _sender_and_server() -> tuple[str, dict[str, Any]]:
    """Return the sender's address, and the options for Django's mail backend."""
    if is_set_by_operator():
        return settings.DEFAULT_FROM_EMAIL, {
            "host": settings.EMAIL_HOST,
            "port": settings.EMAIL_PORT,
        }
    server = MailServer.current()
    return server.sender, {
        "host": server.host,
        "port": server.port,
        "username": server.username,
        "password": server.password,
        "use_tls": server.security == MailServer.Security.STARTTLS,
        "use_ssl": server.security == MailServer.Security.TLS,
    }
