"""What admin actions share: asking first, ignoring a repeated form, and sparing some users."""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts import throttles
from accounts.models import User

MAX_LISTED = 20
REMEMBERED_SECONDS = 7 * 24 * 60 * 60

Action = Callable[[Any, HttpRequest, QuerySet[Any]], HttpResponse | None]


def new_submission() -> str:
    return secrets.token_hex(16)


def is_repeat(submission: str) -> bool:
    """Whether a form that carries this value of `new_submission` has been sent before."""
    return not throttles.is_first("admin submission", submission, REMEMBERED_SECONDS)


def asks_first(
    question: StrOrPromise,
    consequence: StrOrPromise,
    *,
    describe: Callable[[Any], str] | None = str,
    is_reversible: bool = False,
) -> Callable[[Action], Action]:
    """For a grave action. Without `describe`, the chosen rows are not listed."""

    def decorate(action: Action) -> Action:
        @wraps(action)
        def guarded(
            page: admin.ModelAdmin[Any], request: HttpRequest, chosen: QuerySet[Any]
        ) -> HttpResponse | None:
            if not request.POST.get("post"):
                listed = [describe(row) for row in chosen[:MAX_LISTED]] if describe else []
                context = {
                    **page.admin_site.each_context(request),
                    "opts": page.opts,
                    "title": question,
                    "consequence": consequence,
                    "is_reversible": is_reversible,
                    "listed": listed,
                    "unlisted": chosen.count() - len(listed) if listed else 0,
                    "fields": _fields_to_resend(request),
                }
                return TemplateResponse(request, "admin/confirm_action.html", context)
            submission = request.POST.get("submission")
            if submission and is_repeat(submission):
                repeated = _("That form had already been sent, and counts only once.")
                page.message_user(request, repeated, messages.WARNING)
                return None
            return action(page, request, chosen)

        return guarded

    return decorate


def changeable(
    page: admin.ModelAdmin[Any], request: HttpRequest, chosen: QuerySet[User]
) -> list[User]:
    """Leave out one's own account, and staff whom only a superuser may change."""
    users = [user for user in chosen if user != request.user]
    allowed = [user for user in users if page.has_change_permission(request, user)]
    if len(allowed) < len(chosen):
        skipped = _("Your own account, and any that you may not change, were left alone.")
        page.message_user(request, skipped, messages.WARNING)
    return allowed


def _fields_to_resend(request: HttpRequest) -> list[tuple[str, str]]:
    names = ("action", "select_across", ACTION_CHECKBOX_NAME)
    sent = [(name, value) for name in names for value in request.POST.getlist(name)]
    return [*sent, ("post", "yes"), ("submission", new_submission())]
