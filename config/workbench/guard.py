"""Turns away every request that another site's page could have made."""

from collections.abc import Callable

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase

View = Callable[[HttpRequest], HttpResponseBase]


def own_pages_only(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        try:
            # Another name for this address is how a site would get round the same-origin policy.
            origin = f"http://{request.get_host()}"
        except DisallowedHost:
            return _refusal("Open the workbench at 127.0.0.1 or localhost.", 400)
        if request.headers.get("Origin", origin) != origin or _is_from_elsewhere(request):
            return _refusal("The workbench answers only its own page.", 403)
        return get_response(request)

    return middleware


def _is_from_elsewhere(request: HttpRequest) -> bool:
    """A link to the page is harmless, since the site that it is on cannot read the page."""
    headers = request.headers
    is_link = request.path == "/" and headers.get("Sec-Fetch-Dest") == "document"
    return not is_link and headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")


def _refusal(message: str, status: int) -> HttpResponse:
    return HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)
