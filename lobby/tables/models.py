from django.conf import settings
from django.db import models

from gameservers.models import GameSession


class Removal(models.Model):
    """The creator removed this user from a waiting room, so its link no longer seats them."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="removals")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"User {self.user_id} from {self.session_id}"
