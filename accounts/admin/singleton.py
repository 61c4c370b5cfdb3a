"""The admin's page for settings that have one row. It has no list, and nothing to add or delete."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from accounts.singleton import Singleton


class SingletonAdmin(admin.ModelAdmin[Any]):
    change_form_template = "admin/singleton.html"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        return redirect(
            f"admin:{self.opts.app_label}_{self.opts.model_name}_change", Singleton.ONLY
        )

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> Any:
        return self.model.current() if object_id == str(Singleton.ONLY) else None

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *arguments: Any, **options: Any
    ) -> HttpResponse:
        context |= {"title": capfirst(self.opts.verbose_name), "subtitle": None}
        context["show_save_and_continue"] = False
        return super().render_change_form(request, context, *arguments, **options)

    def response_change(self, request: HttpRequest, obj: Any) -> HttpResponse:
        self.message_user(request, _("Saved."), messages.SUCCESS)
        return redirect("admin:index")
