"""What people do to their own accounts, from a page or the API alike."""

from django.contrib import auth
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import passwords, throttles
from accounts.models import Token, User
from accounts.self_service.confirmation import confirm
from accounts.signals import email_entered

MAX_TOKENS_PER_HOUR = 30


def change_email(request: HttpRequest, user: User, email: str, password: str = "") -> User:
    """Change the address.

    This needs the password, because whoever controls the address can reset that.
    """
    if user.is_guest:
        raise ValidationError(_("Set a password first."), code="guest")
    confirm(request, user, password)
    user.email = User.objects.normalize_email(email)
    user.save(update_fields=["email"])
    email_entered.send(User, user=user)
    return user


def change_password(
    request: HttpRequest, user: User, new_password: str, old_password: str = ""
) -> User:
    """Set the password, and end every login and token but this browser's."""
    try:
        confirm(request, user, old_password)
    except ValidationError as error:
        raise ValidationError({"old_password": error.messages}) from None
    try:
        passwords.validate_new(new_password, user)
    except ValidationError as error:
        raise ValidationError({"new_password": error}) from None
    user.set_password(new_password)
    user.save(update_fields=["password"])
    auth.update_session_auth_hash(request, user)
    return user


def create_token(user: User, label: str) -> str:
    throttles.check("tokens", str(user.pk), MAX_TOKENS_PER_HOUR, 60 * 60)
    return Token.objects.issue(user, label)
