"""Tells this site's own pages from other sites', where a cookie is the only credential."""

from urllib.parse import urlsplit

from django.conf import settings


def is_same_origin(origin: str | None, host: str) -> bool:
    """Check a request's Origin header.

    Browsers always send one, so a client without it is not a cross-site page.
    """
    if origin is None or (origin and origin == settings.PARLOUR_PUBLIC_URL):
        return True
    try:
        page, site = urlsplit(origin), urlsplit(f"//{host}")
        usual = {"http": 80, "https": 443}[page.scheme]
        return (page.hostname, page.port or usual) == (site.hostname, site.port or usual)
    except (KeyError, ValueError):
        return False
