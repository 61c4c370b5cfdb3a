from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from django import forms
from django.contrib import auth
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import names, passwords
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

    def sign_up(self) -> User | None:
        return self.attempt_login(lambda: registration.register(self.request, **self.cleaned_data))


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


class PasswordChangeForm(RequestForm):
    old_password = password_field(_("Current password"), "current-password")
    new_password = password_field(_("New password"), "new-password", PASSWORD_HELP)

    def change(self) -> User | None:
        """Set the password, and end every login and token but this browser's."""
        return self.attempt(self._change)

    def _change(self) -> User:
        # Use the backend, whose rate limit stops someone at an unlocked browser from guessing the
        # password.
        user = auth.authenticate(
            self.request,
            name=self.request.user.get_username(),
            password=self.cleaned_data["old_password"],
        )
        if user is None:
            raise ValidationError({"old_password": _("That is not your current password.")})
        try:
            passwords.validate_new(self.cleaned_data["new_password"], user)
        except ValidationError as error:
            raise ValidationError({"new_password": error}) from None
        user.set_password(self.cleaned_data["new_password"])
        user.save(update_fields=["password"])
        auth.update_session_auth_hash(self.request, user)
        return user
