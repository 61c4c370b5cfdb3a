from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from django import forms
from django.contrib import auth
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import invitations, names
from accounts.invitations import Invitation
from accounts.models import User
from accounts.refusal import Refusal
from accounts.sanctions import Banned
from accounts.signup import registration

Result = TypeVar("Result")

BAD_CREDENTIALS = _("That name and password do not match.")
PASSWORD_HELP = _("At least 8 characters, and not easy to guess.")


def _name_field(label: Any, autocomplete: str) -> forms.CharField:
    attributes = {
        "autocomplete": autocomplete,
        "autofocus": True,
        "dir": "auto",
        "maxlength": names.MAX_LENGTH,
        "spellcheck": "false",
    }
    return forms.CharField(
        label=label,
        strip=False,
        widget=forms.TextInput(attributes),
        error_messages={"required": _("Enter a name.")},
    )


def password_field(label: Any, autocomplete: str, help_text: Any = "") -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        help_text=help_text,
        widget=forms.PasswordInput({"autocomplete": autocomplete}),
    )


class RequestForm(forms.Form):
    """A form that acts for a request, and shows a refusal as one of its own errors."""

    def __init__(
        self, request: HttpRequest, data: Mapping[str, Any] | None = None, **options: Any
    ) -> None:
        super().__init__(data, **{"label_suffix": "", **options})
        self.request = request

    def attempt(self, action: Callable[[], Result]) -> Result | None:
        if self.is_valid():
            try:
                return action()
            except ValidationError as error:
                self.add_error(None, error)
            except Refusal as refusal:
                self.add_error(None, ValidationError(refusal.message, code=refusal.code))
        return None

    def attempt_login(self, action: Callable[[], User]) -> User | None:
        user = self.attempt(action)
        if user is not None:
            registration.log_in(self.request, user)
        return user


class GuestForm(RequestForm):
    name = _name_field(_("Nickname"), "nickname")

    def sign_up(self) -> User | None:
        """Create the guest and log them in, or put the refusal on the form and return None."""
        return self.attempt_login(
            lambda: registration.create_guest(self.request, **self.cleaned_data)
        )


class RegisterForm(RequestForm):
    name = _name_field(_("Name"), "username")
    password = password_field(_("Password"), "new-password", PASSWORD_HELP)
    email = forms.EmailField(
        label=_("Email (optional)"),
        required=False,
        help_text=_("Other players never see it."),
        widget=forms.EmailInput({"autocomplete": "email"}),
    )

    def sign_up(self, invitation: str = "") -> User | None:
        return self.attempt_login(
            lambda: registration.register(self.request, **self.cleaned_data, invitation=invitation)
        )


class NameForm(RequestForm):
    """For a newcomer who has signed in at the provider."""

    name = _name_field(_("Name"), "nickname")


class InvitationForm(RequestForm):
    note = forms.CharField(
        label=_("Who is it for?"),
        required=False,
        max_length=invitations.MAX_NOTE_LENGTH,
        help_text=_("A note for you and the admin. Those who get the link do not see it."),
    )
    uses = forms.IntegerField(
        label=_("How many people"), initial=1, min_value=1, max_value=invitations.MAX_USES
    )
    days = forms.IntegerField(
        label=_("Days until it ends"),
        initial=invitations.DEFAULT_DAYS,
        min_value=1,
        max_value=invitations.MAX_DAYS,
    )

    def create(self, creator: User) -> Invitation | None:
        return self.attempt(lambda: invitations.create(creator, **self.cleaned_data))


class LoginForm(RequestForm):
    name = _name_field(_("Name"), "username")
    password = password_field(_("Password"), "current-password")

    def log_in(self) -> User | None:
        return self.attempt_login(self._authenticate)

    def _authenticate(self) -> User:
        try:
            user = auth.authenticate(self.request, **self.cleaned_data)
        except Banned as refusal:
            # A banned user may log in, but only to export or delete their account.
            return refusal.ban.user
        if user is None:
            raise ValidationError(BAD_CREDENTIALS, code="bad_credentials")
        return user
