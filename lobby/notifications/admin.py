"""Lets an admin see why a message did not arrive. Failed attempts are among the jobs."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.admin.users import ReadOnlyAdmin
from lobby.notifications.models import Notification, PushSubscription


class FailingFilter(admin.SimpleListFilter):
    title = _("state")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("failing", _("The last push failed"))]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.exclude(error="") if self.value() else queryset


@admin.register(Notification)
class NotificationAdmin(ReadOnlyAdmin):
    list_display = fields = ("user", "kind", "created_at", "read_at", "awaits_mail")
    list_filter = ("kind", "awaits_mail")
    search_fields = ("user__name",)
    ordering = ("-pk",)
    show_full_result_count = False


@admin.register(PushSubscription)
class PushSubscriptionAdmin(ReadOnlyAdmin):
    # The endpoint and the keys are left out, since they would let staff push to the browser.
    list_display = fields = ("user", "service", "error", "pushed_at", "created_at")
    list_filter = (FailingFilter,)
    search_fields = ("user__name", "service")
    ordering = ("-pk",)
