"""Restores the scheme and host of a proxied request, or says which header is missing.

Django builds every absolute address from the request's scheme and host. This middleware is the one
place that sets them to those of the public URL.
"""

import ipaddress
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.http.request import split_domain_port

from accounts.addresses.client import client_address
from accounts.addresses.site import means_this_computer

logger = logging.getLogger(__name__)

PROTO = "HTTP_X_FORWARDED_PROTO"
PROXY_HEADERS = (
    PROTO,
    "HTTP_FORWARDED",
    "HTTP_VIA",
    "HTTP_X_FORWARDED_FOR",
    "HTTP_X_FORWARDED_HOST",
    "HTTP_X_REAL_IP",
)

UNKNOWN_HOST = (
    "This site does not go by the name in the request's Host header. A proxy must pass that header "
    "on as the browser sent it. Further names go in PARLOUR_ALLOWED_HOSTS."
)
NO_PROTO = (
    "This site needs HTTPS, and a request came without an X-Forwarded-Proto header. The proxy must "
    "set that header to https."
)
NO_UPGRADE = (
    "This address takes only WebSockets, and a request came without an Upgrade header. A proxy "
    "must pass on Upgrade and Connection, over HTTP/1.1."
)
UNTRUSTED_PROXY = (
    "Requests come through a proxy that is not in PARLOUR_TRUSTED_PROXIES, or that sends no "
    "X-Forwarded-For header. Limits by address count all of its visitors as one."
)


class ProxyMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if _has_the_proxys_address(request):
            _warn_once(UNTRUSTED_PROXY)
        if _is_for_public_url(request):
            public = urlsplit(settings.PARLOUR_PUBLIC_URL)
            request.META["HTTP_HOST"] = public.netloc
            if public.scheme == "https" and not _settle_scheme(request):
                return _misconfigured(NO_PROTO, 400)
        try:
            request.get_host()
        except DisallowedHost:
            return _misconfigured(UNKNOWN_HOST, 400)
        if request.path in ("/ws/play/", "/ws/lobby/", settings.PARLOUR_CLASSIC_SOCKET_PATH):
            return _misconfigured(NO_UPGRADE, 426)
        return self.get_response(request)


def _is_for_public_url(request: HttpRequest) -> bool:
    """A proxy may drop the port from `Host`, or put the address that it forwards to there."""
    if not (public := settings.PARLOUR_PUBLIC_URL):
        return False
    host, port = split_domain_port(request.META.get("HTTP_HOST", ""))
    is_forwarded = _is_forwarded(request) or request.META.get("HTTP_ORIGIN") == public
    if host.strip("[]") == urlsplit(public).hostname:
        return is_forwarded or port != str(settings.PARLOUR_PORT)
    return is_forwarded and (means_this_computer(f"//{host}") or host == settings.PARLOUR_HOST)


def _settle_scheme(request: HttpRequest) -> bool:
    """Mark a request as HTTPS if it was. Returns False if a redirect could only loop."""
    # Browsers send Sec-Fetch headers over HTTPS alone. The API never redirects.
    if "HTTP_SEC_FETCH_MODE" in request.META or request.path.startswith(("/api/", "/.well-known/")):
        request.META[PROTO] = "https"
    if PROTO in request.META:
        request.META[PROTO] = request.META[PROTO].lower()
        return True
    # A browser that sends this, and no Sec-Fetch header, is on plain HTTP.
    return "HTTP_UPGRADE_INSECURE_REQUESTS" in request.META


def _is_forwarded(request: HttpRequest) -> bool:
    return any(header in request.META for header in PROXY_HEADERS)


def _has_the_proxys_address(request: HttpRequest) -> bool:
    if settings.PARLOUR_RATE_LIMITS and _is_forwarded(request):
        address = client_address(request)
        with suppress(ValueError):
            is_named = address in request.META.get("HTTP_X_FORWARDED_FOR", "")
            return ipaddress.ip_address(address).is_private and not is_named
    return False


def _misconfigured(cause: str, status: int) -> HttpResponse:
    _warn_once(cause)
    headers = {"X-Content-Type-Options": "nosniff"}
    return HttpResponse(cause, status=status, content_type="text/plain", headers=headers)


@cache
def _warn_once(cause: str) -> None:
    logger.warning(cause, extra={"is_logged_once": True})
