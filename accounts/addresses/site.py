"""The site's address, for links that are passed on to other people."""

import ipaddress
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def site_origin(request: HttpRequest | None = None) -> str:
    """The address at which other machines find this site, if they can.

    Give no request when the link goes to someone other than who asked for it. Whoever asks could
    otherwise point it at themselves, by the `Host` header.
    """
    own = request.build_absolute_uri("/") if request else _listening_on()
    origin = settings.PARLOUR_PUBLIC_URL or own
    if means_this_computer(origin):
        origin = settings.PARLOUR_LAN_URL or origin
    return origin.rstrip("/")


def means_this_computer(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def _listening_on() -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.PARLOUR_HOST, settings.PARLOUR_HOST)
    return f"http://{f'[{host}]' if ':' in host else host}:{settings.PARLOUR_PORT}"
