"""Where a request comes from."""

import ipaddress
from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str:
    """The peer's address or, behind declared proxies, the one that the outermost proxy saw.

    Each proxy appends its peer to X-Forwarded-For. Whatever comes before is the client's to write.
    """
    hops = request.headers.get("X-Forwarded-For", "").split(",")
    if 0 < settings.PARLOUR_PROXIES <= len(hops):
        with suppress(ValueError):
            return str(ipaddress.ip_address(hops[-settings.PARLOUR_PROXIES].strip()))
    return str(request.META.get("REMOTE_ADDR") or "")


def client_network(request: HttpRequest) -> str:
    """What to count a client's requests by: with IPv6, one subscriber holds a whole /64."""
    text = client_address(request)
    try:
        address = ipaddress.IPv6Address(text)
    except ValueError:
        return text
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
