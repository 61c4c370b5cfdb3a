from django.conf import settings
from django.db import models

from gameservers.models import GameSession


class ClassicWaiter(models.Model):
    """A classic socket that has no opponent yet. Its id is its place in the queue."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    arrived_at = models.FloatField()
    # The socket renews this while it is open, because a worker that is killed cannot delete the
    # row.
    seen_at = models.FloatField()
    # The user has started another game. The row stays until its socket has noticed.
    superseded = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"User {self.user_id}"


class ClassicSession(models.Model):
    """Marks a session that the classic socket returns its players to."""

    session = models.OneToOneField(
        GameSession, models.CASCADE, primary_key=True, related_name="classic"
    )

    def __str__(self) -> str:
        return str(self.pk)
