"""Where a request comes from."""

import ipaddress

from django.http import HttpRequest


def client_address(request: HttpRequest) -> str:
    """The peer's address, or the one that a trusted proxy gave for it at the door."""
    return str(request.META.get("REMOTE_ADDR") or "")


def client_network(request: HttpRequest) -> str:
    return network_of(client_address(request))


def network_of(text: str) -> str:
    """What to count a client by: with IPv6, one subscriber holds a whole /64."""
    try:
        address = ipaddress.IPv6Address(text)
    except ValueError:
        return text
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
