"""The admin action that gives a moderator a password link to pass on."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext, gettext_lazy

from accounts.addresses.site import site_origin
from accounts.models import User
from accounts.passwords import reset_links
from accounts.signals import reset_link_issued


@admin.action(description=gettext_lazy("Issue a password reset link"), permissions=["reset"])
def issue_reset_link(
    page: admin.ModelAdmin[Any], request: HttpRequest, chosen: QuerySet[User]
) -> HttpResponse | None:
    users = list(chosen[:2])
    if problem := _problem(request, users):
        page.message_user(request, problem, messages.ERROR)
        return None
    page.log_change(request, users[0], "Issued a password reset link.")
    reset_link_issued.send(User, user=users[0], moderator=request.user)
    context = {
        **page.admin_site.each_context(request),
        "title": gettext("Password reset link"),
        "player": users[0],
        "link": site_origin(request) + reset_links.path_for(users[0]),
        "hours": reset_links.hours_valid(),
    }
    return TemplateResponse(request, "accounts/reset_link_issued.html", context)


def _problem(request: HttpRequest, users: list[User]) -> str:
    if len(users) != 1:
        return gettext("Choose one player at a time.")
    if not (isinstance(request.user, User) and request.user.may_manage(users[0])):
        return gettext("Only a superuser can issue a link for a member of staff.")
    if not users[0].is_active:
        return gettext("This account is not active, so a link would not work.")
    return ""
