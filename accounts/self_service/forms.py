"""The forms for a forgotten password, and for looking after one's own account."""

from typing import Any, cast

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.email_addresses import MAX_EMAIL_LENGTH
from accounts.forms import PASSWORD_HELP, RequestForm, password_field
from accounts.models import Token, User
from accounts.self_service import confirmation
from accounts.sso import links


class ForgottenPasswordForm(RequestForm):
    name_or_email = forms.CharField(
        label=_("Name or email"),
        max_length=MAX_EMAIL_LENGTH,
        widget=forms.TextInput({"autocomplete": "username", "autofocus": True, "dir": "auto"}),
    )


class NewPasswordForm(RequestForm):
    new_password = password_field(_("New password"), "new-password", PASSWORD_HELP)


class ConfirmingForm(RequestForm):
    """A form that asks for the password, unless its user confirms by signing in again."""

    PASSWORD_FIELD = "password"

    def __init__(self, request: HttpRequest, data: Any, **options: Any) -> None:
        super().__init__(request, data, **options)
        self.user = user = cast(User, request.user)
        is_confirmed = user.is_guest or confirmation.has_signed_in_again(request, user)
        self.provider = None if is_confirmed else links.provider_of(user)
        """Where the user can sign in again, if they have yet to confirm."""
        has_password = user.has_usable_password() and (
            self.provider is None or links.may_use_password(user)
        )
        self.can_be_sent = is_confirmed or has_password
        if is_confirmed or not has_password:
            del self.fields[self.PASSWORD_FIELD]


class PasswordChangeForm(ConfirmingForm):
    PASSWORD_FIELD = "old_password"

    old_password = password_field(_("Current password"), "current-password")
    new_password = password_field(_("New password"), "new-password", PASSWORD_HELP)


class LinkForm(ConfirmingForm):
    password = password_field(_("Current password"), "current-password")


class EmailForm(ConfirmingForm):
    email = forms.EmailField(
        label=_("Email"),
        required=False,
        max_length=MAX_EMAIL_LENGTH,
        help_text=_("Other players never see it. Leave it empty to remove it."),
        widget=forms.EmailInput({"autocomplete": "email"}),
    )
    password = password_field(_("Current password"), "current-password")


class TokenForm(RequestForm):
    label = forms.CharField(label=_("What is it for?"), max_length=Token.MAX_LABEL_LENGTH)


class DeletionForm(ConfirmingForm):
    name = forms.CharField(
        label=_("Type your name to confirm"),
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
    )
    password = password_field(_("Type your password to confirm"), "current-password")

    def __init__(self, request: HttpRequest, data: Any) -> None:
        super().__init__(request, data)
        if not self.user.is_guest:
            del self.fields["name"]
