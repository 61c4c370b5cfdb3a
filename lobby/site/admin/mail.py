"""The admin's pages for the mail server, and for sending a test mail."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.mail import EmailMessage
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.addresses.site import means_this_computer
from accounts.admin.singleton import SingletonAdmin
from accounts.admin.stored_secret import KeepsSecret
from accounts.admin.superusers import SuperuserOnly
from accounts.email_addresses import MAX_EMAIL_LENGTH
from lobby.site import identity, mailer
from lobby.site.models import MailServer

TEST_PAGE = "admin:lobby_mailserver_test"


class MailServerForm(KeepsSecret):
    SECRET_FIELD = "password"

    def clean(self) -> dict[str, Any]:
        given = super().clean()
        if not given.get("host"):
            return given | {"password": ""}
        if given.get("sender") == "":
            self.add_error("sender", _("Enter the address that the site’s mail comes from."))
        is_unencrypted = given.get("security") == MailServer.Security.NONE
        is_local = given["host"] == "::1" or means_this_computer(f"//{given['host']}")
        if is_unencrypted and given.get("username") and not is_local:
            self.add_error("security", _("The password would be sent unencrypted."))
        return given


class TestMailForm(forms.Form):
    address = forms.EmailField(label=_("Send it to"), max_length=MAX_EMAIL_LENGTH)


@admin.register(MailServer)
class MailServerAdmin(SuperuserOnly, SingletonAdmin):
    form = MailServerForm
    fields = ("host", "port", "security", "username", "password", "sender")

    def get_urls(self) -> list[URLPattern]:
        test = self.admin_site.admin_view(self.send_test)
        return [path("test/", test, name="lobby_mailserver_test"), *super().get_urls()]

    def change_view(self, request: HttpRequest, *arguments: Any, **options: Any) -> HttpResponse:
        if mailer.is_set_by_operator():
            return redirect(TEST_PAGE)
        return super().change_view(request, *arguments, **options)

    def save_model(self, request: HttpRequest, obj: MailServer, form: Any, change: bool) -> None:
        if form.has_changed():
            obj.tested_at = None
        obj.save()

    def response_change(self, request: HttpRequest, obj: MailServer) -> HttpResponse:
        return redirect(TEST_PAGE) if obj.host else super().response_change(request, obj)

    def send_test(self, request: HttpRequest) -> HttpResponse:
        """Unlike other mail, this is sent at once, so that the page can say how it went."""
        if not self.has_change_permission(request):
            raise PermissionDenied
        if not mailer.is_configured():
            return redirect("admin:lobby_mailserver_changelist")
        initial = {"address": getattr(request.user, "email", "")}
        form = TestMailForm(request.POST if request.method == "POST" else None, initial=initial)
        if form.is_valid():
            try:
                mailer.send(_test_mail(form.cleaned_data["address"]))
            except mailer.MailNotSent as error:
                self.message_user(request, str(error), messages.ERROR)
            else:
                MailServer.objects.update_or_create(defaults={"tested_at": timezone.now()})
                sent = gettext("The test mail is sent. Look for it in the spam folder too.")
                self.message_user(request, sent, messages.SUCCESS)
                return redirect("admin:index")
        context = {
            **self.admin_site.each_context(request),
            "title": gettext("Send a test mail"),
            "form": form,
            "is_set_by_operator": mailer.is_set_by_operator(),
        }
        return TemplateResponse(request, "admin/site/test_mail.html", context)


def _test_mail(address: str) -> EmailMessage:
    subject = gettext("A test from %(site)s") % {"site": identity.current().name}
    body = gettext("Mail from your site arrives. Members can now get links and news by mail.")
    return EmailMessage(subject, body, to=[address])
