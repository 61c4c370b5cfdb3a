"""Chooses the external game servers that a page's content security policy allows."""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit

from django.http import HttpRequest

from gameservers.models import GameServer, GameSession

# Proxies refuse long headers, nginx by default at 4 KB, and the policy spells each origin twice.
MAX_LISTED_ORIGINS_LENGTH = 1300
# This excludes whatever a policy would read as a wildcard or a separator. A policy cannot name an
# IPv6 address.
_ORIGIN = re.compile(r"https?://[a-z0-9-]+(\.[a-z0-9-]+)*(:[0-9]{1,5})?")


def origin_of(url: str) -> str | None:
    """Return a URL's origin as a browser writes it, or None if a policy cannot name it."""
    try:
        parts = urlsplit(url.lower())
        if parts.port == 0:
            return None
    except ValueError:
        return None
    usual_port = ":443" if parts.scheme == "https" else ":80"
    origin = f"{parts.scheme}://{parts.netloc.removesuffix(usual_port)}"
    return origin if _ORIGIN.fullmatch(origin) else None


def listed() -> list[str]:
    """The listed servers' origins: the trusted and then the oldest, as far as there is room."""
    urls = GameServer.objects.up().order_by("-trusted", "created_at").values_list("url", flat=True)
    origins, room = [], MAX_LISTED_ORIGINS_LENGTH
    for origin in filter(None, map(origin_of, urls)):
        if (room := room - len(origin)) < 0:
            break
        origins.append(origin)
    return origins


def allow(request: HttpRequest, open_sessions: Iterable[str]) -> list[str]:
    """Let the page reach listed servers, and those of the visitor's games, played or watched."""
    running = GameSession.objects.filter(pk__in=list(open_sessions), ended_at=None)
    if user_id := request.user.pk:
        running |= GameSession.objects.under_way_for(user_id)
    running = running.filter(server__isnull=False)
    own = filter(None, map(origin_of, running.values_list("server__url", flat=True)))
    origins = sorted({*listed(), *own})
    request.META["parlour.csp_origins"] = origins
    return origins


def allowed(request: HttpRequest) -> list[str]:
    """Return the origins that `allow` chose for this request.

    Only pages that can show a table have any.
    """
    origins: list[str] = request.META.get("parlour.csp_origins", [])
    return origins
