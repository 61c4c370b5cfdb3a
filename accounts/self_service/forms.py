"""The forms for a forgotten password, and for looking after one's own account."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.forms import PASSWORD_HELP, RequestForm, password_field
from accounts.models import Token, User

MAX_EMAIL_LENGTH = 254


class ForgottenPasswordForm(RequestForm):
    name_or_email = forms.CharField(
        label=_("Name or email"),
        max_length=MAX_EMAIL_LENGTH,
        widget=forms.TextInput({"autocomplete": "username", "autofocus": True, "dir": "auto"}),
    )


class NewPasswordForm(RequestForm):
    new_password = password_field(_("New password"), "new-password", PASSWORD_HELP)


class EmailForm(RequestForm):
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


class DeletionForm(RequestForm):
    name = forms.CharField(
        label=_("Type your name to confirm"),
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
    )
    password = password_field(_("Type your password to confirm"), "current-password")

    def __init__(self, request: HttpRequest, data: Any, user: User) -> None:
        super().__init__(request, data)
        del self.fields["password" if user.is_guest else "name"]
