"""The admin's page for the banner and the maintenance switch."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from accounts.admin.singleton import SingletonAdmin
from gameservers.workers import bus
from lobby.site import notice
from lobby.site.models import SiteNotice


@admin.register(SiteNotice)
class SiteNoticeAdmin(SingletonAdmin):
    fields = ("banner", "no_new_games")

    def save_model(self, request: HttpRequest, obj: SiteNotice, form: Any, change: bool) -> None:
        obj.save()
        bus.publish_on_commit(notice.TOPIC, "")
