"""Turns the mail server's URL into Django's settings."""

from typing import Any
from urllib.parse import urlsplit

import environ

from config.env.variables import BadSetting, text

DEFAULT_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
SEND_TIMEOUT_SECONDS = 20


def mail_settings(name: str, public_url: str) -> dict[str, Any]:
    """Without a URL, EMAIL_HOST is empty, and the site uses what was entered in the admin."""
    if not (value := text(name)):
        return {"EMAIL_HOST": "", "EMAIL_TIMEOUT": SEND_TIMEOUT_SECONDS}
    problem = BadSetting(
        f"{name} must look like smtp+tls://user:password@host:587?from=games@example.org, "
        "with smtp+ssl:// for port 465 or smtp:// for no encryption."
    )
    address, _, query = value.partition("?")
    scheme = address.partition(":")[0].lower()
    try:
        default_port = DEFAULT_PORTS[scheme]
        # A plus is common in an email address, and would be read as a space.
        mail = environ.Env.email_url_config(f"{address}?{query.replace('+', '%2B')}")
    except (KeyError, ValueError):
        raise problem from None
    host, user = mail["EMAIL_HOST"], mail["EMAIL_HOST_USER"] or ""
    password, options = mail["EMAIL_HOST_PASSWORD"] or "", mail.get("OPTIONS", {})
    domain = urlsplit(public_url).hostname or "localhost"
    sender = str(options.pop("FROM", user if "@" in user else f"parlour@{domain}"))
    # A path or a fragment is the rest of a password that a bare / or # has cut in two.
    if not host or mail["EMAIL_FILE_PATH"] or "#" in value or options:
        raise problem
    if "@" not in sender or not sender.isprintable():
        raise problem
    if scheme == "smtp" and password and host not in THIS_MACHINE:
        raise BadSetting(f"{name} would send its password unencrypted. Use smtp+tls://.")
    return {
        "EMAIL_HOST": host,
        "EMAIL_PORT": mail["EMAIL_PORT"] or default_port,
        "EMAIL_HOST_USER": user,
        "EMAIL_HOST_PASSWORD": password,
        "EMAIL_USE_TLS": scheme == "smtp+tls",
        "EMAIL_USE_SSL": scheme == "smtp+ssl",
        "EMAIL_TIMEOUT": SEND_TIMEOUT_SECONDS,
        "DEFAULT_FROM_EMAIL": sender,
    }
