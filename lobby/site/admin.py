"""The admin's one page for the banner and the switch. Moderation has pages of its own."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from gameservers.workers import bus
from lobby.site import notice
from lobby.site.models import SiteNotice


@admin.register(SiteNotice)
class SiteNoticeAdmin(admin.ModelAdmin[SiteNotice]):
    fields = ("banner", "no_new_games")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: SiteNotice | None = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        return redirect("admin:lobby_sitenotice_change", SiteNotice.ONLY)

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> SiteNotice:
        return notice.current()

    def save_model(self, request: HttpRequest, obj: SiteNotice, form: Any, change: bool) -> None:
        obj.save()
        bus.publish_on_commit(notice.TOPIC, "")
