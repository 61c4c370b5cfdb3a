"""What people do to their own accounts, from a page or the API alike."""

from contextlib import suppress

from django.contrib import auth
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import names, throttles
from accounts.models import Token, User
from accounts.names import lookalikes
from accounts.sanctions import Banned
from accounts.signals import email_entered

MAX_TOKENS_PER_HOUR = 30


def confirm(request: HttpRequest, user: User, password: str = "", name: str = "") -> None:
    """A member types their password. A guest has none, and types their name."""
    if user.is_guest:
        typed = names.tidy(name)[: names.MAX_LENGTH + 1]
        if not typed.isprintable() or lookalikes.spelling_key(typed) != user.spelling_key:
            raise ValidationError({"name": _("That is not your name.")})
        return
    # Banned is raised only for the right password, and a banned member may delete their account.
    with suppress(Banned):
        # Use the backend, whose rate limit stops someone at an unlocked browser from guessing the
        # password.
        if auth.authenticate(request, name=user.name, password=password) != user:
            raise ValidationError({"password": _("That is not your current password.")})


def change_email(request: HttpRequest, user: User, email: str, password: str) -> User:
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


def create_token(user: User, label: str) -> str:
    throttles.check("tokens", str(user.pk), MAX_TOKENS_PER_HOUR, 60 * 60)
    return Token.objects.issue(user, label)
