"""Keeps strangers out of a private site. Every route is closed unless its view says otherwise."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRefresh
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated

from accounts import access, banned, bearer, sanctions
from accounts.api import errors
from accounts.models import Token, User

# These views are Django's own, so they cannot be marked with `open_to_strangers`.
OPEN_ROUTES = ("admin:login", "set_language")


class PrivateSiteMiddleware(MiddlewareMixin):
    """It answers before the view runs, so a stranger cannot even learn whether a thing exists."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *arguments: Any
    ) -> HttpResponse | None:
        route = request.resolver_match and request.resolver_match.view_name
        is_open = route in OPEN_ROUTES or access.is_open_to_strangers(view, request.method or "")
        if is_open or not access.is_private():
            return None
        is_api = request.path.startswith("/api/")
        user = _caller(request) if is_api else _logged_in(request)
        # A guest who has been shut out can still take their data and leave, as a banned user can.
        if user and banned.may_use(view):
            return None
        if user and (ban := sanctions.ban_of(user)):
            return sanctions.Banned(ban).as_response()
        if access.is_member(user):
            return None
        response = _api_refusal(request, user) if is_api else _way_in(request)
        add_never_cache_headers(response)
        return response


def _logged_in(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def _caller(request: HttpRequest) -> User | None:
    if (secret := bearer.presented(request)) is None:
        return _logged_in(request)
    token = Token.objects.find(secret)
    return token.user if token and token.user.is_active else None


def _api_refusal(request: HttpRequest, guest: User | None) -> HttpResponse:
    refusal = access.PrivateSite()
    if guest:
        return refusal.as_response()
    # The status and the code are those that an open site gives to a caller that it does not know.
    error = NotAuthenticated if bearer.presented(request) is None else AuthenticationFailed
    return errors.unauthenticated(error.default_code, refusal.message)


def _way_in(request: HttpRequest) -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponseClientRefresh()
    if request.method == "POST" or request.get_full_path() == "/":
        return redirect("login")
    return redirect_to_login(request.get_full_path())
