"""What the lobby does when the layers below it signal."""

from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import deletion_asked, reset_link_issued, user_banned, user_renamed
from gameservers.cleanup.purges import Purge
from gameservers.models import GameSession, Seat
from gameservers.signals import cleanup_running, session_ended
from lobby import purges
from lobby.luck import counting
from lobby.moderation import log
from lobby.moderation.models import Action
from lobby.players import deletion, renaming, withdrawal
from lobby.ratings import rating


@receiver(user_banned)
def withdraw_the_banned(user: User, **kwargs: Any) -> None:
    withdrawal.withdraw(user, "banned")


@receiver(deletion_asked)
def delete_for_staff(user: User, **kwargs: Any) -> None:
    deletion.delete_account(user)


@receiver(reset_link_issued)
def log_reset_link(user: User, moderator: User, **kwargs: Any) -> None:
    log.record(moderator, Action.RESET_LINK, user)


@receiver(post_save, sender=User)
def mark_seats(instance: User, created: bool, update_fields: Any, **kwargs: Any) -> None:
    if not created and (update_fields is None or "is_bot" in update_fields):
        seats = Seat.objects.filter(user_id=instance.pk, bot_account=not instance.is_bot)
        seats.update(bot_account=instance.is_bot)


@receiver(user_renamed)
def rename_seats(user: User, **kwargs: Any) -> None:
    renaming.rename_seats(user.pk, user.name)


@receiver(cleanup_running)
def add_purges(**kwargs: Any) -> list[Purge]:
    return purges.due()


@receiver(session_ended)
def move_ratings(session: GameSession, **kwargs: Any) -> None:
    rating.rate_ended(session)


@receiver(session_ended)
def count_luck(session: GameSession, **kwargs: Any) -> None:
    counting.count_later(session)
