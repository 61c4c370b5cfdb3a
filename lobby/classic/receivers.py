"""Takes a player out of the classic queue when another game starts for them."""

from typing import Any

from django.dispatch import receiver

from accounts import quick_queries
from lobby.classic.models import ClassicWaiter
from lobby.tables.game_requests import game_starting


@receiver(game_starting)
def leave_queue(user_ids: set[int], **kwargs: Any) -> None:
    quick_queries.update(ClassicWaiter, "user_id IN %s", user_ids, superseded=True)
