"""Keeps a player's seats and games in step with changes to their account."""

from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import deletion_asked, user_banned, user_deactivated, user_renamed
from gameservers.models import Seat
from lobby.players import deletion, renaming, withdrawal
from lobby.tournaments.players import update_entrants


@receiver(user_banned)
def withdraw_the_banned(user: User, **kwargs: Any) -> None:
    withdrawal.withdraw(user, "banned")


@receiver(user_deactivated)
def withdraw_the_deactivated(user: User, **kwargs: Any) -> None:
    withdrawal.withdraw(user, "resigned")


@receiver(deletion_asked)
def delete_for_staff(user: User, **kwargs: Any) -> None:
    deletion.delete_account(user)


@receiver(post_save, sender=User)
def mark_seats(instance: User, created: bool, update_fields: Any, **kwargs: Any) -> None:
    if not created and (update_fields is None or "is_bot" in update_fields):
        seats = Seat.objects.filter(user_id=instance.pk, bot_account=not instance.is_bot)
        seats.update(bot_account=instance.is_bot)
        update_entrants(instance.pk, bot_account=instance.is_bot)


@receiver(user_renamed)
def rename_seats(user: User, **kwargs: Any) -> None:
    renaming.rename_seats(user.pk, user.name)
