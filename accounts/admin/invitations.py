"""Invitations in the admin. Each has a page with its link, its QR code and who has used it."""

from typing import Any, cast

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import invitations
from accounts.addresses.shared_link import SharedLink
from accounts.admin.actions import is_repeat, new_submission
from accounts.admin.search import SearchableAdmin
from accounts.forms import InvitationForm
from accounts.invitations import Invitation
from accounts.models import User

LIST_PAGE = "admin:accounts_invitation_changelist"


@admin.register(Invitation)
class InvitationAdmin(SearchableAdmin):
    list_display = ("title", "state", "used", "expires_at", "creator")
    list_select_related = ("creator",)
    search_fields = ("note", "creator__name", "uses__user__name")
    ordering = ("-pk",)
    actions = ("revoke",)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_add_permission(request) or super().has_view_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description=_("invitation"))
    def title(self, invitation: Invitation) -> str:
        return str(invitation)

    @admin.display(description=_("state"))
    def state(self, invitation: Invitation) -> str:
        return str(invitation.state.label)

    @admin.display(description=_("used"))
    def used(self, invitation: Invitation) -> str:
        return f"{invitation.use_count} / {invitation.max_uses}"

    @admin.action(description=_("Revoke"), permissions=["change"])
    def revoke(self, request: HttpRequest, chosen: QuerySet[Invitation]) -> None:
        for invitation in chosen.filter(is_revoked=False):
            self.log_change(request, invitation, "Revoked.")
        invitations.revoke(chosen)
        self.message_user(request, gettext("Revoked. Those who have joined stay members."))

    def add_view(self, request: HttpRequest, *arguments: Any, **options: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = InvitationForm(request, request.POST if request.method == "POST" else None)
        if form.is_valid() and is_repeat(request.POST.get("submission") or new_submission()):
            return redirect(LIST_PAGE)
        if made := form.create(cast(User, request.user)):
            self.log_addition(request, made, [{"added": {}}])
            return redirect("admin:accounts_invitation_change", made.pk)
        title = gettext("New invitation")
        return self._page(request, title, form=form, submission=new_submission())

    def change_view(
        self, request: HttpRequest, object_id: str, *arguments: Any, **options: Any
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (invitation := self.get_object(request, object_id)) is None:
            raise Http404
        link = SharedLink.to(invitation.path, request)
        may_revoke = self.has_change_permission(request)
        return self._page(
            request, str(invitation), invitation=invitation, link=link, may_revoke=may_revoke
        )

    def _page(self, request: HttpRequest, title: str, **context: Any) -> HttpResponse:
        context |= {**self.admin_site.each_context(request), "opts": self.opts, "title": title}
        return TemplateResponse(request, "admin/invitation.html", context)
