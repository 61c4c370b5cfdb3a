"""The one-time link that creates the first admin."""

import secrets

from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import AdminInvitation, User
from accounts.signup import registration

# Links that were already printed are signed with this, so it must not change.
SALT = "accounts.first_admin"


class InvitationUsed(Exception):
    """The link is wrong, or there is an admin already."""


def invitation_path() -> str | None:
    """The link's path, the same across restarts, or None once there is an admin."""
    if _admin_exists():
        return None
    invitation, _created = AdminInvitation.objects.get_or_create(
        pk=1, defaults={"nonce": secrets.token_hex(32)}
    )
    return reverse("first_admin", args=[_secret(invitation)])


def is_open(secret: str) -> bool:
    invitation = AdminInvitation.objects.first()
    return (
        invitation is not None
        and constant_time_compare(secret, _secret(invitation))
        and not _admin_exists()
    )


def accept(request: HttpRequest, secret: str, name: str, password: str, email: str = "") -> User:
    """Register an admin. A refused name or password leaves the link usable."""
    with transaction.atomic():
        # Only one of two racing requests finds a row to delete.
        if not is_open(secret) or not AdminInvitation.objects.all().delete()[0]:
            raise InvitationUsed
        user = registration.create_member(request, name, password, email)
        user.is_staff = user.is_superuser = True
        user.save(update_fields=["is_staff", "is_superuser"])
    return user


def _admin_exists() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def _secret(invitation: AdminInvitation) -> str:
    # Mixed with the secret key, so that a copy of the database does not give the link away.
    return salted_hmac(SALT, invitation.nonce, algorithm="sha256").hexdigest()[:32]
