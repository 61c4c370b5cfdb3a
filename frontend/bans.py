"""A banned user's cookie counts for nothing. This tells them why, and until when."""

from collections.abc import Callable
from typing import Any

from django.contrib import auth
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRefresh

from accounts import sanctions


class BanNoticeMiddleware(MiddlewareMixin):
    """The cookie is kept, since it is a guest's only way back in when the ban ends."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *arguments: Any
    ) -> HttpResponse | None:
        is_api = request.path.startswith("/api/") and "Authorization" not in request.headers
        is_page = view.__module__.startswith("frontend.")
        # Someone else may share the browser.
        is_login = request.resolver_match and request.resolver_match.url_name == "login"
        if is_login or not (is_api or is_page):
            return None
        user_id = request.session.get(auth.SESSION_KEY)
        if user_id is None or request.user.is_authenticated:
            return None
        if (ban := sanctions.ban_of(int(user_id))) is None:
            return None
        if is_api:
            return JsonResponse({"code": "banned", "message": ban.message}, status=403)
        if "HX-Request" in request.headers:
            return HttpResponseClientRefresh()
        return render(request, "errors/banned.html", {"ban": ban}, status=403)
