"""The admin's page for single sign-on."""

from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.addresses.site import means_this_computer
from accounts.admin.singleton import SingletonAdmin
from accounts.admin.stored_secret import KeepsSecret
from accounts.admin.superusers import SuperuserOnly
from accounts.models import User
from accounts.refusal import Refusal
from accounts.sso import client, links
from accounts.sso.models import Provider


class ProviderForm(KeepsSecret):
    SECRET_FIELD = "client_secret"

    def clean_issuer(self) -> str:
        issuer: str = self.cleaned_data["issuer"].removesuffix(client.DISCOVERY_PATH).rstrip("/")
        if issuer and not (issuer.startswith("https://") or means_this_computer(issuer)):
            raise ValidationError(_("The address must begin with https://."))
        return issuer

    def clean(self) -> dict[str, Any]:
        given = super().clean()
        if not given.get("is_enabled"):
            return given
        for field in ("name", "issuer", "client_id", "client_secret"):
            if given.get(field) == "":
                self.add_error(field, _("This is needed to turn single sign-on on."))
        if given["is_only_way_in"] and not links.for_issuer(given.get("issuer", "")).exists():
            message = _("First see that it works: save without this, and link your own account.")
            self.add_error("is_only_way_in", message)
        return given


@admin.register(Provider)
class ProviderAdmin(SuperuserOnly, SingletonAdmin):
    form = ProviderForm
    change_form_template = "admin/single_sign_on.html"
    fields = (
        *("is_enabled", "name", "issuer", "client_id", "client_secret"),
        *("needs_no_invitation", "domains", "is_only_way_in"),
    )

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name == "issuer":
            options["assume_scheme"] = "https"
        return super().formfield_for_dbfield(db_field, request, **options)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *arguments: Any, **options: Any
    ) -> HttpResponse:
        provider = Provider.current()
        members = User.objects.filter(is_guest=False, is_active=True, is_superuser=False)
        unlinked = members.exclude(pk__in=links.for_issuer(provider.issuer).values("user"))
        context["callback_url"] = client.callback_url(request)
        context["unlinked"] = unlinked.count() if provider.is_enabled else 0
        return super().render_change_form(request, context, *arguments, **options)

    def save_model(self, request: HttpRequest, obj: Provider, form: Any, change: bool) -> None:
        obj.save()
        if obj.is_enabled:
            # The admin's transaction holds SQLite's write lock, for which every move would wait.
            transaction.on_commit(partial(self._try, request, obj))

    def _try(self, request: HttpRequest, provider: Provider) -> None:
        try:
            client.check(provider)
        except Refusal:
            problem = _("No provider answers at %(issuer)s. Check the issuer.")
            self.message_user(request, problem % {"issuer": provider.issuer}, messages.ERROR)
        else:
            self.message_user(request, _("The provider answers. Try it from your account page."))
