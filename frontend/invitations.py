"""The link that brings a friend to a table."""

import ipaddress
from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse


@dataclass(frozen=True)
class Invitation:
    url: str

    @classmethod
    def to(cls, session_id: str, request: HttpRequest) -> "Invitation":
        return cls(site_origin(request) + reverse("session", args=[session_id]))

    @property
    def is_local(self) -> bool:
        return means_this_computer(self.url)

    @property
    def qr_code(self) -> str:
        """An image, as a data URI."""
        code = segno.make_qr(self.url, error="m")
        return code.svg_data_uri(dark="#14352b", light="#fffaf0", omitsize=True)


def site_origin(request: HttpRequest) -> str:
    """The address at which other machines find this site, if they can."""
    origin = settings.PARLOUR_PUBLIC_URL or request.build_absolute_uri("/")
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
