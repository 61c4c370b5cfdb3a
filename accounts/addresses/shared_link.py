"""A link that is passed on to someone else, as text or as a QR code."""

from dataclasses import dataclass

import segno
from django.http import HttpRequest

from accounts.addresses.site import means_this_computer, site_origin


@dataclass(frozen=True)
class SharedLink:
    url: str

    @classmethod
    def to(cls, path: str, request: HttpRequest) -> "SharedLink":
        return cls(site_origin(request) + path)

    @property
    def is_local(self) -> bool:
        return means_this_computer(self.url)

    @property
    def qr_code(self) -> str:
        """An image, as a data URI."""
        code = segno.make_qr(self.url, error="m")
        return code.svg_data_uri(dark="#14352b", light="#fffaf0", omitsize=True)
