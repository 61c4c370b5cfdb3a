"""Making sure that it is really the owner who asks for a grave change to an account."""

import time
from contextlib import suppress

from django.contrib import auth
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import User
from accounts.names import lookalikes
from accounts.refusal import Refusal
from accounts.sanctions import Banned
from accounts.sso import links
from accounts.sso.client import SignIn

SESSION_ENTRY = "signed_in_again"
VALID_SECONDS = 10 * 60


def confirm(request: HttpRequest, user: User, password: str = "", name: str = "") -> None:
    """A member types their password, or has just signed in again. A guest types their name."""
    if user.is_guest:
        typed = names.tidy(name)[: names.MAX_LENGTH + 1]
        if not typed.isprintable() or lookalikes.spelling_key(typed) != user.spelling_key:
            raise ValidationError({"name": _("That is not your name.")})
    elif not has_signed_in_again(request, user):
        _check_password(request, user, password)


def note_sign_in(request: HttpRequest, user: User, sign_in: SignIn) -> None:
    """Let a fresh sign-in at the provider stand for the password, for a few minutes."""
    if links.member_for(sign_in) != user:
        raise Refusal("wrong_account", _("You signed in to another account than your own."), 403)
    if sign_in.authenticated_at and sign_in.authenticated_at < time.time() - VALID_SECONDS:
        message = _("You were not asked to sign in again. Log out there first, and try again.")
        raise Refusal("sign_in_again", message, 403)
    request.session[SESSION_ENTRY] = [user.pk, time.time() + VALID_SECONDS]


def has_signed_in_again(request: HttpRequest, user: User) -> bool:
    user_id, valid_until = request.session.get(SESSION_ENTRY, (None, 0))
    return bool(user_id == user.pk and time.time() < valid_until)


def _check_password(request: HttpRequest, user: User, password: str) -> None:
    if not user.has_usable_password():
        message = _("You have no password. Do this on your account page, and sign in again there.")
        raise Refusal("sign_in_again", message, 403)
    # These two are raised only for the right password, which is all that matters here.
    with suppress(Banned, links.PasswordsOff):
        # Use the backend, whose rate limit stops someone at an unlocked browser from guessing the
        # password.
        if auth.authenticate(request, name=user.name, password=password) != user:
            raise ValidationError({"password": _("That is not your current password.")})
