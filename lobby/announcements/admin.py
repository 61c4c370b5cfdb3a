"""The admin's pages for the chats. An address can be entered here, but never read."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import access
from accounts.admin.stored_secret import KeepsSecret
from accounts.admin.superusers import SuperuserOnly
from lobby.announcements import addresses, outbox, sending, wording
from lobby.announcements.models import ChatChannel, Event, default_events

TEST_BUTTON = "_test"


def _languages() -> list[tuple[str, str]]:
    codes = dict(settings.LANGUAGES)
    return [(code, translation.get_language_info(code)["name_local"]) for code in codes]


class ChatChannelForm(KeepsSecret):
    SECRET_FIELD = "address"

    events = forms.MultipleChoiceField(
        label=_("What to announce"),
        choices=Event.choices,
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text=_("Private tables are never announced. Tick nothing to pause this chat."),
    )
    language = forms.ChoiceField(label=_("Language of the messages"), choices=_languages)

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["address"].required = not self.instance.address

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        if address:
            addresses.plugin_for(address)
        return address


class SendATest(HttpResponse):
    """Carries a saved channel out of the transaction in which Django handles the form."""

    def __init__(self, channel: ChatChannel) -> None:
        super().__init__()
        self.channel = channel


@admin.register(ChatChannel)
class ChatChannelAdmin(SuperuserOnly):
    form = ChatChannelForm
    list_display = ("name", "state", "worked_at")
    ordering = ("name",)
    actions = None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_view_permission(request)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Filtering the list by a part of the address would give it away letter by letter.
        return False

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("service", "state", "worked_at") if obj else ()

    def get_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("name", *self.get_readonly_fields(request, obj), "address", "events", "language")

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"events": default_events(), "language": translation.get_language()}

    @admin.display(description=_("service"))
    def service(self, channel: ChatChannel) -> str:
        return str(addresses.service_of(channel.address).name)

    @admin.display(description=_("state"))
    def state(self, channel: ChatChannel) -> str:
        if channel.failure:
            return sending.reason(channel.failure, channel.failure_status)
        if not channel.events:
            return gettext("Paused")
        return gettext("It works.") if channel.worked_at else gettext("Nothing has been sent yet.")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *arguments: Any, **options: Any
    ) -> HttpResponse:
        context |= {"services": addresses.SERVICES, "is_private": access.is_private()}
        return super().render_change_form(request, context, *arguments, **options)

    def save_model(self, request: HttpRequest, obj: ChatChannel, form: Any, change: bool) -> None:
        if not change:
            obj.save()
            return
        # A job may be writing the other fields.
        obj.save(update_fields=form.fields)
        if form.data.get("address", "").strip():
            untried = {"worked_at": None, "failure": "", "failure_status": None}
            ChatChannel.objects.filter(pk=obj.pk).update(**untried)
            outbox.retry_now(obj)

    def response_add(
        self, request: HttpRequest, obj: ChatChannel, post_url_continue: str | None = None
    ) -> HttpResponse:
        if TEST_BUTTON in request.POST:
            return SendATest(obj)
        return super().response_add(request, obj, post_url_continue)

    def response_change(self, request: HttpRequest, obj: ChatChannel) -> HttpResponse:
        if TEST_BUTTON in request.POST:
            return SendATest(obj)
        return super().response_change(request, obj)

    def changeform_view(
        self, request: HttpRequest, *arguments: Any, **options: Any
    ) -> HttpResponse:
        response = super().changeform_view(request, *arguments, **options)
        if not isinstance(response, SendATest):
            return response
        # Only now is the database's write lock free, which moves need while the service answers.
        self._send_test(request, response.channel)
        return redirect("admin:lobby_chatchannel_change", response.channel.pk)

    def _send_test(self, request: HttpRequest, channel: ChatChannel) -> None:
        with translation.override(channel.language):
            text = wording.trial_message()
        try:
            sending.send(channel, text)
        except sending.NotSent as error:
            failed = gettext("The settings are saved, but the test failed. %(reason)s")
            self.message_user(request, failed % {"reason": error}, messages.ERROR)
        else:
            outbox.retry_now(channel)
            sent = gettext("The settings are saved and the test is sent. Look for it in the chat.")
            self.message_user(request, sent, messages.SUCCESS)
