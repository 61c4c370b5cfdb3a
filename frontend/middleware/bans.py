"""Shows a banned user the reason and the end of their ban, in place of any other page."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRefresh

from accounts import banned
from accounts.sanctions import Banned, Sanction

# These routes ignore the ban. Someone else may want to log in, and while debugging the ban page
# gets its translations from the other.
AS_A_VISITOR = ("login", "catalogue")


class BannedBrowser(PermissionDenied):
    """A banned player last used this browser, so it may not sign up. It gets a page of its own."""


def ban_page(request: HttpRequest, ban: Sanction) -> HttpResponse:
    return render(request, "errors/banned.html", {"ban": ban}, status=403)


class BanNoticeMiddleware(MiddlewareMixin):
    """Answers for a banned user.

    It keeps their cookie, which is a guest's only way back in after the ban.
    """

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *arguments: Any
    ) -> HttpResponse | None:
        is_api = request.path.startswith("/api/") and "Authorization" not in request.headers
        is_page = view.__module__.startswith("frontend.")
        route = request.resolver_match and request.resolver_match.url_name
        if route in AS_A_VISITOR or not (is_api or is_page):
            return None
        if (ban := banned.ban_of_browser(request)) is None:
            return None
        request.user = ban.user
        if banned.may_use(view):
            return None
        if is_api:
            return Banned(ban).as_response()
        if "HX-Request" in request.headers:
            return HttpResponseClientRefresh()
        return ban_page(request, ban)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, BannedBrowser):
            return None
        return render(request, "errors/no_sign_up.html", {"message": str(error)}, status=403)
