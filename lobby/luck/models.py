"""The stored counts behind a profile's luck chart."""

from django.conf import settings
from django.db import models

from gameservers.models import GameSession

FACE_FIELDS = ("ones", "twos", "threes", "fours", "fives", "sixes")
BUST_FIELDS = ("rolls", "busts", "expected_busts", "bust_variance")


class Luck(models.Model):
    """What one user rolled in one session of dice."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    session = models.ForeignKey(GameSession, models.CASCADE, related_name="+")
    ones = models.PositiveIntegerField(default=0)
    twos = models.PositiveIntegerField(default=0)
    threes = models.PositiveIntegerField(default=0)
    fours = models.PositiveIntegerField(default=0)
    fives = models.PositiveIntegerField(default=0)
    sixes = models.PositiveIntegerField(default=0)
    rolls = models.PositiveIntegerField(default=0)
    busts = models.PositiveIntegerField(default=0)
    expected_busts = models.FloatField(default=0)
    bust_variance = models.FloatField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "session"], name="luck_is_counted_once")
        ]

    def __str__(self) -> str:
        return f"User {self.user_id} in {self.session_id}"
