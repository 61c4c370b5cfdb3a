"""Links that set a new password, and the mail that carries one."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core import signing
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import passwords, sanctions, throttles
from accounts.addresses.client import client_network
from accounts.addresses.site import site_origin
from accounts.models import User

HOUR = 60 * 60
MAX_REQUESTS_PER_ADDRESS = 30
MAX_MAILS_PER_MAILBOX = 5
WELCOME_DAYS = 14
# A welcome link says how it was handed over, since only one that was mailed proves an address.
MAILED, PRINTED = "m", "p"


class LinkUsed(Exception):
    """The link has been used, has expired, or never was one."""


class _Secrets(PasswordResetTokenGenerator):
    """Django's reset tokens, which expire with a new password, a new address or a login."""

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        # A moderator must not gain rights by keeping a link until its player is promoted.
        return f"{super()._make_hash_value(user, timestamp)} {user.is_staff} {user.is_superuser}"


def hours_valid() -> int:
    return int(settings.PASSWORD_RESET_TIMEOUT) // HOUR


def path_for(user: User) -> str:
    return reverse("password_reset_link", args=[user.pk, _Secrets().make_token(user)])


def welcome_path(user: User, *, mailed: bool) -> str:
    """Return the link with which someone whose account was made for them chooses a password."""
    secret = _welcome_signer(user).sign(MAILED if mailed else PRINTED)
    return reverse("password_reset_link", args=[user.pk, secret])


def _welcome_signer(user: User) -> signing.TimestampSigner:
    # The link ends when any of these changes, as a reset link does.
    state = (user.pk, user.password, user.email, user.last_login, user.is_staff, user.is_superuser)
    return signing.TimestampSigner(salt=" ".join(map(str, ("parlour.welcome", *state))), sep=".")


def _handed_over(user: User, secret: str) -> str | None:
    """Return `MAILED` or `PRINTED` for a welcome link that still works."""
    try:
        return _welcome_signer(user).unsign(secret, max_age=timedelta(days=WELCOME_DAYS))
    except signing.BadSignature:
        return None


def holder(user_id: int, secret: str) -> User:
    """Return the user whose password a link may set, or raise `LinkUsed`."""
    user = User.objects.filter(pk=user_id, is_active=True).first()
    if user is None or not (_Secrets().check_token(user, secret) or _handed_over(user, secret)):
        raise LinkUsed
    return user


def use(user_id: int, secret: str, password: str | None) -> User:
    """Set the password, which ends the link and every login. A refused one leaves it usable.

    The password is None for a member who will use single sign-on instead.
    """
    user = holder(user_id, secret)
    sanctions.refuse_if_banned(user)
    try:
        if password is not None:
            passwords.validate_new(password, user)
    except ValidationError as error:
        raise ValidationError({"new_password": error}) from None
    unchanged = User.objects.select_for_update().filter(pk=user.pk, password=user.password)
    if _handed_over(user, secret) == MAILED:
        user.verified_email = user.email
    user.is_guest = False
    user.set_password(password)
    with transaction.atomic():
        # Of two uses at once, only the first finds the old password.
        if not unchanged.exists():
            raise LinkUsed
        user.save(update_fields=["password", "is_guest", "verified_email"])
    return user


def recipients(request: HttpRequest, name_or_email: str) -> Iterator[User]:
    """The accounts to mail a link to, within the limits on asking. Raises Throttled."""
    throttles.check("reset-address", client_network(request), MAX_REQUESTS_PER_ADDRESS, HOUR)
    for user in _matching(name_or_email):
        try:
            throttles.check("reset-mailbox", user.email.lower(), MAX_MAILS_PER_MAILBOX, HOUR)
        except throttles.Throttled:
            continue
        yield user


def reachable_users() -> QuerySet[User]:
    return User.objects.filter(is_active=True).exclude(email="")


def _matching(name_or_email: str) -> list[User]:
    reachable = reachable_users()
    if "@" in name_or_email:
        found = reachable.filter(email__iexact=name_or_email).order_by("pk")
        return list(found[:MAX_MAILS_PER_MAILBOX])
    try:
        return [reachable.get(pk=User.objects.get_by_natural_key(name_or_email).pk)]
    except User.DoesNotExist:
        return []


def mail_for(user: User, site_name: str) -> EmailMessage:
    body = _(
        "Someone asked for a new password for %(name)s on %(site)s. Choose one here:\n\n"
        "%(link)s\n\n"
        "The link works once, within %(hours)d hours.\n"
        "If you did not ask, ignore this message: your password stays as it is.\n"
    ) % {
        "name": user.name,
        "site": site_name,
        "link": site_origin() + path_for(user),
        "hours": hours_valid(),
    }
    subject = _("A new password for %(site)s") % {"site": site_name}
    return EmailMessage(subject, body, to=[user.email])
