from django.conf import settings
from django.db import models

from gameservers.models import GameSession


class Visit(models.Model):
    """The latest step and the latest chat message that a player has seen at a table."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    session = models.ForeignKey(GameSession, models.CASCADE, related_name="+")
    seq = models.IntegerField(default=-1)
    message_id = models.BigIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "session"], name="one_visit_per_session")
        ]

    def __str__(self) -> str:
        return f"User {self.user_id} at {self.session_id}"
