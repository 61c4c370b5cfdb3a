"""Speaks Web Push to a browser maker's service: checks its address, encrypts, signs and sends.

pywebpush encrypts the message, but does not send it. The address is the user's choice, so the
request must go to exactly the IP addresses that were checked.
"""

import re
import time
from datetime import timedelta
from http.client import HTTPException
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.refusal import Refusal
from gameservers.jobs import queue
from gameservers.registry import addresses, labels, outbound
from gameservers.registry.addresses import DEFAULT_PORTS, Address
from lobby.notifications import push_key
from lobby.notifications.models import PushSubscription

TIMEOUT_SECONDS = 10
# Services refuse more than a day, and their clocks may be behind this one.
SIGNATURE_SECONDS = 12 * 3600
MAX_HOST_LENGTH = 253
MAX_QUOTED_LENGTH = 200


class PushFailed(OSError):
    """Its text is shown in the admin, and so never has the endpoint's path, which is a secret."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


def parse(endpoint: str) -> Address:
    """Split an endpoint. Its `path` includes the query."""
    problem = Refusal.invalid("endpoint", _("This is not the address of a push service."))
    try:
        parts = urlsplit(endpoint)
        host, port = parts.hostname or "", parts.port or DEFAULT_PORTS[parts.scheme]
    except (KeyError, ValueError):
        raise problem from None
    # It goes into a request line, where a space or a line break would begin something else. An
    # IPv6 literal is refused, as it is for a game server.
    is_plain = re.fullmatch("[!-~]+", endpoint) and not re.search(r"[@\[]", parts.netloc)
    if not (is_plain and 0 < len(host) <= MAX_HOST_LENGTH):
        raise problem
    query = f"?{parts.query}" if parts.query else ""
    return Address(parts.scheme, host, port, (parts.path or "/") + query)


def allowed_ips(address: Address, deadline: float) -> list[str]:
    """Resolve a push service's host, and refuse it unless a game server could be there."""
    try:
        resolved = outbound.resolve(address, deadline)
    except (OSError, UnicodeError):
        message = _("The lobby could not look up the name %(host)s.") % {"host": address.host}
        raise Refusal("unreachable", message, 400, {"endpoint": [message]}) from None
    try:
        addresses.require_usable_scheme(address)
        for ip in resolved:
            addresses.require_allowed(ip, caller="")
    except Refusal as refusal:
        message = _("This site may not send pushes to that address.")
        raise Refusal(refusal.code, message, 400, {"endpoint": [message]}) from None
    return resolved


def send(subscription: PushSubscription, payload: bytes, keep_for: timedelta) -> None:
    """Hand a message to the subscription's service, or raise `PushFailed`."""
    address = parse(subscription.endpoint)
    request = _request(subscription, address, payload, keep_for)
    queue.release_connection()
    deadline = time.monotonic() + TIMEOUT_SECONDS
    service = f"The push service {subscription.service}"
    try:
        # The name is checked again, since it may now lead somewhere else.
        status, body = outbound.exchange(address, allowed_ips(address, deadline), request, deadline)
    except Refusal as refusal:
        raise PushFailed(f"{service} was not tried. {refusal.message}") from None
    except TimeoutError:
        raise PushFailed(f"{service} did not answer within {TIMEOUT_SECONDS} s.") from None
    except OSError as error:
        raise PushFailed(f"{service} could not be reached: {error}") from None
    except (HTTPException, ValueError):
        raise PushFailed(f"{service} did not answer in HTTP.") from None
    if not 200 <= status < 300:
        reason = body.decode(errors="replace").replace(address.path, "/…")
        quoted = labels.printable(reason, MAX_QUOTED_LENGTH)
        raise PushFailed(f"{service} refused the push with {status}. {quoted}".strip(), status)


def _request(
    subscription: PushSubscription, address: Address, payload: bytes, keep_for: timedelta
) -> bytes:
    # This brings in aiohttp and requests, which would slow every start.
    from pywebpush import WebPusher  # noqa: PLC0415

    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    body: bytes = WebPusher({"endpoint": "", "keys": keys}).encode(payload)["body"]
    claims = {
        "aud": f"{address.scheme}://{address.authority}",
        "sub": _contact(),
        "exp": int(time.time()) + SIGNATURE_SECONDS,
    }
    headers = {
        "Host": address.authority,
        **push_key.vapid().sign(claims),
        "TTL": int(keep_for.total_seconds()),
        "Urgency": "high",
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "Content-Length": len(body),
        "User-Agent": "Parlour",
        "Connection": "close",
    }
    lines = [f"POST {address.path} HTTP/1.1", *(f"{k}: {v}" for k, v in headers.items())]
    return "\r\n".join([*lines, "", ""]).encode() + body


def _contact() -> str:
    """Return where a push service can reach the operator. Apple's refuses a push without it."""
    public = urlsplit(settings.PARLOUR_PUBLIC_URL)
    if public.scheme == "https":
        return f"https://{public.hostname}"
    return f"mailto:parlour@{public.hostname or 'localhost'}"
