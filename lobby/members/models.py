from django.conf import settings
from django.db import models

from gameservers.models import GameSession


class TableInvitation(models.Model):
    """A member whom a table's creator has asked to come."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["session", "user"], name="one_table_invitation")
        ]

    def __str__(self) -> str:
        return f"User {self.user_id} invited to {self.session_id}"
