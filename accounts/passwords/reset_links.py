"""Links that set a new password, and the mail that carries one."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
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


class LinkUsed(Exception):
    """The link has been used, has expired, or never was one."""


class _Secrets(PasswordResetTokenGenerator):
    """Django's reset tokens, which expire with a new password, a new address or a login."""

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        # A moderator must not gain rights by keeping a link until its player is promoted.
        return f"{super()._make_hash_value(user, timestamp)} {user.is_staff} {user.is_superuser}"


def has_mail() -> bool:
    return bool(settings.EMAIL_HOST)


def hours_valid() -> int:
    return int(settings.PASSWORD_RESET_TIMEOUT) // HOUR


def path_for(user: User) -> str:
    return reverse("password_reset_link", args=[user.pk, _Secrets().make_token(user)])


def holder(user_id: int, secret: str) -> User:
    """Return the user whose password a link may set, or raise `LinkUsed`."""
    user = User.objects.filter(pk=user_id, is_active=True).first()
    if user is None or not _Secrets().check_token(user, secret):
        raise LinkUsed
    return user


def use(user_id: int, secret: str, password: str) -> User:
    """Set the password, which ends the link and every login. A refused one leaves it usable."""
    user = holder(user_id, secret)
    sanctions.refuse_if_banned(user)
    try:
        passwords.validate_new(password, user)
    except ValidationError as error:
        raise ValidationError({"new_password": error}) from None
    unchanged = User.objects.select_for_update().filter(pk=user.pk, password=user.password)
    user.set_password(password)
    with transaction.atomic():
        # Of two uses at once, only the first finds the old password.
        if not unchanged.exists():
            raise LinkUsed
        user.save(update_fields=["password", "is_guest"])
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


def mail_for(user: User) -> EmailMessage:
    body = _(
        "Someone asked for a new password for %(name)s on Parlour. Choose one here:\n\n"
        "%(link)s\n\n"
        "The link works once, within %(hours)d hours.\n"
        "If you did not ask, ignore this message: your password stays as it is.\n"
    ) % {"name": user.name, "link": site_origin() + path_for(user), "hours": hours_valid()}
    return EmailMessage(_("A new password for Parlour"), body, to=[user.email])
