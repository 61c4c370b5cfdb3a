"""Closing the account of someone who has left the club, in a way that can be undone."""

from django.db import transaction

from accounts import credentials, last_admin
from accounts.models import User
from accounts.signals import user_deactivated


@transaction.atomic
def deactivate(user: User) -> None:
    """End the user's access and their games under way. Their name and past games stay."""
    # This comes first, because it locks the player, and players must be locked before any row.
    user_deactivated.send(User, user=user)
    last_admin.refuse_last_admin(user)
    user.is_active = False
    # Otherwise their old cookies would work again once they were reactivated.
    user.login_generation += 1
    user.save(update_fields=["is_active", "login_generation"])
    credentials.revoke_all(user)
