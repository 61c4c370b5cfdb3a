"""The link that brings a friend to a table."""

from dataclasses import dataclass

import segno
from django.http import HttpRequest
from django.urls import reverse

from accounts.addresses.site import means_this_computer, site_origin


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
