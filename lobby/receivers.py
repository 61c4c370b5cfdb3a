"""What the lobby does when the layers below it signal."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import user_renamed
from gameservers.models import Seat


@receiver(user_renamed)
def rename_seats(user: User, **kwargs: Any) -> None:
    Seat.objects.filter(user_id=user.pk).update(name=user.name)
