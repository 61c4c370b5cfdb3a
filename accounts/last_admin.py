"""Keeps the site from being left with nobody who can run it."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import User


def is_last_admin(user: User) -> bool:
    """Whether the user, as stored, is an admin, and no other admin can log in.

    The admins stay locked until the caller's transaction ends, so that two of them cannot each
    leave the site to the other.
    """
    admins = User.objects.filter(is_superuser=True, is_staff=True, is_active=True)
    if not admins.filter(pk=user.pk).exists():
        return False
    with transaction.atomic():
        locked = admins.order_by("pk").select_for_update(no_key=True)
        others = [admin for admin in locked if admin != user]
    return not any(admin.has_usable_password() and not sanctions.ban_of(admin) for admin in others)


def refuse_last_admin(user: User) -> None:
    """Call it before any change that would keep the user out of the admin."""
    if is_last_admin(user):
        message = _("You are the only admin. Make someone else a superuser first.")
        raise ValidationError(message, code="last_admin")
