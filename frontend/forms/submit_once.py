"""Makes a form count once, however often a double click or a reload sends it."""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts import throttles

FIELD = "submission"
REMEMBERED_SECONDS = 7 * 24 * 60 * 60

View = Callable[..., HttpResponse]


def hidden_field() -> str:
    return format_html('<input type="hidden" name="{}" value="{}">', FIELD, secrets.token_hex(16))


def once(then: str) -> Callable[[View], View]:
    """For a view whose form has `{% submit_once %}`. A repeat is sent to the page named `then`."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            submission = request.POST.get(FIELD)
            key = f"{request.path} {submission}"
            if submission and not throttles.is_first("submission", key, REMEMBERED_SECONDS):
                messages.info(request, _("That form had already been sent, and counts only once."))
                return redirect(then)
            return view(request, *args, **kwargs)

        return guarded

    return decorate
