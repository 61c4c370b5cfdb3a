from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts import names, passwords, sanctions, throttles
from accounts.addresses.client import client_network
from accounts.models import User
from accounts.names import lookalikes
from accounts.sso import links

WINDOW_SECONDS = 15 * 60
MAX_FAILURES_PER_NAME = 10
# This is far above the limit for one name, so that one forgetful member cannot lock out a club.
MAX_FAILURES_PER_ADDRESS = 300


class ThrottledBackend(ModelBackend):
    """Checks passwords for the site, the API and the admin. It may raise a `Refusal`.

    A name is locked only for the address that got it wrong, so a stranger cannot lock its owner
    out. An attempt is counted before the slow hash and forgiven if it succeeds, so guesses that
    are sent all at once are limited too.
    """

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **credentials: Any,
    ) -> User | None:
        name = names.tidy(username or credentials.get("name") or "")
        if password is None:
            return None
        try:
            names.validate_name(name)
            passwords.validate_form(password)
        except ValidationError:
            return None
        if request is None:
            return _unless_refused(super().authenticate(request, name, password))

        network = client_network(request)
        name_here = f"{network} {lookalikes.spelling_key(name)}"
        throttles.check("login-name", name_here, MAX_FAILURES_PER_NAME, WINDOW_SECONDS)
        throttles.check("login-address", network, MAX_FAILURES_PER_ADDRESS, WINDOW_SECONDS)
        user = super().authenticate(request, name, password)
        if user is not None:
            throttles.reset("login-name", name_here)
            throttles.refund("login-address", network)
        return _unless_refused(user)

    def get_user(self, user_id: int) -> User | None:
        user = super().get_user(user_id)
        if user is None or sanctions.ban_of(user):
            return None
        user.mark_seen()
        return user


def _unless_refused(user: User | None) -> User | None:
    """Raise `Banned` for a banned user, or `PasswordsOff` where single sign-on is the only way in.

    This comes after the password, so nobody else learns the reason.
    """
    if user is not None:
        links.refuse_if_passwords_are_off(user)
        sanctions.refuse_if_banned(user)
    return user
