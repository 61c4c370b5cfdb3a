"""The admin actions for someone who has left the club, and for their return."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts import deactivation
from accounts.admin.actions import asks_first, changeable
from accounts.models import User


@admin.action(description=_("Deactivate: they have left the club"), permissions=["change"])
@asks_first(
    _("Deactivate these accounts?"),
    _(
        "They are logged out everywhere, and leave the list of members and the leaderboards. "
        "Their names and past games stay, and you can reactivate them. "
        "They forfeit any games that are under way."
    ),
    is_reversible=True,
)
def deactivate(page: admin.ModelAdmin[Any], request: HttpRequest, chosen: QuerySet[User]) -> None:
    count = 0
    for user in changeable(page, request, chosen.filter(is_active=True, is_guest=False)):
        try:
            deactivation.deactivate(user)
        except ValidationError as error:
            page.message_user(request, error.message, messages.ERROR)
        else:
            page.log_change(request, user, "Deactivated.")
            count += 1
    done = ngettext(
        "%(count)d account was deactivated.", "%(count)d accounts were deactivated.", count
    )
    page.message_user(request, done % {"count": count})


@admin.action(description=_("Reactivate"), permissions=["change"])
def reactivate(page: admin.ModelAdmin[Any], request: HttpRequest, chosen: QuerySet[User]) -> None:
    users = changeable(page, request, chosen.filter(is_active=False, is_guest=False))
    for user in users:
        user.is_active = True
        user.save(update_fields=["is_active"])
        page.log_change(request, user, "Reactivated.")
    count = len(users)
    done = ngettext(
        "%(count)d account was reactivated.", "%(count)d accounts were reactivated.", count
    )
    page.message_user(request, done % {"count": count})
