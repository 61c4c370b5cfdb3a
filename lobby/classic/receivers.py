"""Takes a player out of the classic queue when another game starts for them."""

from typing import Any

from django.dispatch import receiver

from lobby.classic.models import ClassicWaiter
from lobby.tables.game_requests import game_starting


@receiver(game_starting)
def leave_queue(user_ids: set[int], **kwargs: Any) -> None:
    ClassicWaiter.objects.filter(user__in=user_ids).update(superseded=True)
