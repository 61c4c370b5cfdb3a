from django.conf import settings
from django.db import models

from accounts import quick_queries
from gameservers.models import GameSession


class Removal(models.Model):
    """The creator removed this user from a waiting room, so its link no longer seats them."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="removals")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"User {self.user_id} from {self.session_id}"

    @classmethod
    def bars(cls, user_id: int, session_id: str) -> bool:
        return quick_queries.exists(cls, "session_id = %s AND user_id = %s", session_id, user_id)
