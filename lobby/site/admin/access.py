"""The admin's page for making the site private, which says what that does to today's guests."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from accounts import access
from accounts.access import Access
from accounts.admin.singleton import SingletonAdmin
from accounts.models import User
from gameservers.models import UNDER_WAY, Seat


@admin.register(Access)
class AccessAdmin(SingletonAdmin):
    change_form_template = "admin/site/access.html"

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return [*([] if settings.PARLOUR_ACCESS else ["private"]), "members_may_invite"]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *arguments: Any, **options: Any
    ) -> HttpResponse:
        seated = Seat.objects.filter(session__status__in=UNDER_WAY).values("user_id")
        context |= {
            "forced": settings.PARLOUR_ACCESS,
            "is_private": access.is_private(),
            "guests_playing": User.objects.filter(is_guest=True, pk__in=seated).count(),
        }
        return super().render_change_form(request, context, *arguments, **options)
