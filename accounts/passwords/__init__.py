"""The rules for a password."""

from django.contrib.auth import password_validation
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import User

MAX_LENGTH = 256


def validate_form(password: str) -> None:
    """Refuse a password that is too long to hash, or has characters that cannot be encoded."""
    if len(password) > MAX_LENGTH:
        raise ValidationError(
            _("A password can have at most %(limit)d characters.") % {"limit": MAX_LENGTH},
            code="max_length",
        )
    if any(character == "\0" or "\ud800" <= character <= "\udfff" for character in password):
        raise ValidationError(
            _("This password contains a character that cannot be typed."), code="invalid"
        )


def validate_new(password: str, user: User) -> None:
    validate_form(password)
    password_validation.validate_password(password, user)
