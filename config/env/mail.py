"""Turns the mail server's URL into Django's settings."""

from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

from config.env.variables import BadSetting, text

PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def mail_settings(name: str, public_url: str) -> dict[str, Any]:
    """Without a URL, EMAIL_HOST is empty, which is how the site knows that it has no mail."""
    if not (value := text(name)):
        return {"EMAIL_HOST": ""}
    problem = BadSetting(
        f"{name} must look like smtp+tls://user:password@host:587?from=games@example.org, "
        "with smtp+ssl:// for port 465 or smtp:// for no encryption."
    )
    try:
        url = urlsplit(value)
        port = url.port or PORTS[url.scheme]
    except (KeyError, ValueError):
        raise problem from None
    # A plus is common in an address, and would be read as a space.
    query = parse_qs(url.query.replace("+", "%2B"), keep_blank_values=True)
    if url.scheme not in PORTS or not url.hostname or url.path.strip("/") or url.fragment:
        raise problem
    user = unquote(url.username or "")
    usual_sender = (
        user if "@" in user else f"parlour@{urlsplit(public_url).hostname or 'localhost'}"
    )
    sender = query.pop("from", [usual_sender])[-1]
    if query or "@" not in sender or not sender.isprintable():
        raise problem
    if url.scheme == "smtp" and url.password and url.hostname not in THIS_MACHINE:
        raise BadSetting(f"{name} would send its password unencrypted. Use smtp+tls://.")
    return {
        "EMAIL_HOST": url.hostname,
        "EMAIL_PORT": port,
        "EMAIL_HOST_USER": user,
        "EMAIL_HOST_PASSWORD": unquote(url.password or ""),
        "EMAIL_USE_TLS": url.scheme == "smtp+tls",
        "EMAIL_USE_SSL": url.scheme == "smtp+ssl",
        "EMAIL_TIMEOUT": 20,
        "DEFAULT_FROM_EMAIL": sender,
    }
