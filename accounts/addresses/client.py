"""Where a request comes from."""

import ipaddress

from django.http import HttpRequest


def client_address(request: HttpRequest) -> str:
    """Return the client's IP address.

    Behind a trusted proxy, `request_limits` has already put it in place.
    """
    return str(request.META.get("REMOTE_ADDR") or "")


def client_network(request: HttpRequest) -> str:
    return network_of(client_address(request))


def network_of(text: str) -> str:
    """Return the key by which to rate-limit an address.

    With IPv6 that is its /64, which one subscriber holds.
    """
    try:
        address = ipaddress.IPv6Address(text)
    except ValueError:
        return text
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
