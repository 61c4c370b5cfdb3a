"""ASGI middleware that finds the client's address behind proxies, and limits the size of a body."""

import ipaddress
import json
import re
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings

from gameservers.registry.limits import MAX_RESULT_BYTES

Application = Callable[[dict[str, Any], Any, Any], Awaitable[None]]

MAX_BODY_BYTES = 1024 * 1024
# A game server's result carries the whole record, and these pages of the admin take a file.
LARGE_BODY_PATHS = re.compile(
    r"/api/v1/servers/[^/]+/results/|/admin/lobby/(identity|memberimport)/.*"
)

TOO_LARGE = json.dumps({"code": "too_large", "message": "The request is too large."}).encode()
TOO_LARGE_HEADERS = [
    (b"content-type", b"application/json"),
    (b"content-length", b"%d" % len(TOO_LARGE)),
]


def max_body_bytes(path: str) -> int:
    return MAX_RESULT_BYTES if LARGE_BODY_PATHS.fullmatch(path) else MAX_BODY_BYTES


def limit_requests(inner: Application) -> Application:
    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if settings.PARLOUR_TRUSTED_PROXIES and scope.get("client"):
            chain = b",".join(v for name, v in scope["headers"] if name == b"x-forwarded-for")
            scope["client"] = (
                client_behind_proxies(scope["client"][0], chain.decode("latin-1")),
                0,
            )
        if scope["type"] == "http":
            receive = _bounded(scope, receive, send)
        await inner(scope, receive, send)

    return application


def client_behind_proxies(peer: str, forwarded_for: str) -> str:
    """Return the nearest address that is not a trusted proxy's.

    The client could have made up the rest.
    """
    client = peer
    for hop in reversed(forwarded_for.split(",")):
        nearer, further = _address(client), _address(hop)
        trusted = nearer and any(nearer in proxy for proxy in settings.PARLOUR_TRUSTED_PROXIES)
        if not (trusted and further):
            break
        client = str(further)
    return client


def _address(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    # Some proxies add the port.
    bare = re.sub(r"^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$", r"\1\2", text.strip())
    try:
        address = ipaddress.ip_address(bare)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _bounded(scope: dict[str, Any], receive: Any, send: Any) -> Any:
    """A `receive` that answers 413 itself, and then tells Django that the client has gone."""
    room = max_body_bytes(scope["path"])
    announced = dict(scope["headers"]).get(b"content-length", b"")
    too_large = announced.isdigit() and int(announced[:20]) > room

    async def bounded() -> Any:
        nonlocal room
        if not too_large:
            event = await receive()
            room -= len(event.get("body", b""))
            if room >= 0:
                return event
        await send({"type": "http.response.start", "status": 413, "headers": TOO_LARGE_HEADERS})
        await send({"type": "http.response.body", "body": TOO_LARGE})
        return {"type": "http.disconnect"}

    return bounded
