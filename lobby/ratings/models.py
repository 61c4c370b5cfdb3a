"""What is stored about ratings. Only `rating` and `voiding` write to it."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from gameservers.models import GameSession

STARTING_RATING = 1500
STARTING_DEVIATION = 250
# A rating is provisional until it rests on this many games, and this many different opponents.
ESTABLISHED_AFTER = 10
MIN_OPPONENTS = 3


class Rating(models.Model):
    """One member's standing in one game. It exists from their first rated result."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings")
    game = models.CharField(max_length=50)
    # The model's estimate of skill and its uncertainty, both on the scale that players see.
    mu = models.FloatField(default=STARTING_RATING)
    sigma = models.FloatField(default=STARTING_DEVIATION)
    games = models.PositiveIntegerField(default=0)
    provisional = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_rating_per_game")]
        indexes = [models.Index(fields=["game", "provisional", "-mu"], name="leaderboard")]

    def __str__(self) -> str:
        return f"{self.value} in {self.game}"

    @property
    def value(self) -> int:
        return round(self.mu)


class RatingChange(models.Model):
    """What one result did to one player's rating."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="rating_changes"
    )
    game = models.CharField(max_length=50)
    # A deleted session has still moved the rating, so its point stays on the graph.
    session = models.ForeignKey(
        GameSession, models.SET_NULL, "rating_changes", null=True, db_index=False
    )
    seat = models.PositiveSmallIntegerField()
    before = models.IntegerField()
    after = models.IntegerField()
    provisional = models.BooleanField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["session", "user"], name="one_change_per_result")
        ]

    def __str__(self) -> str:
        return f"{self.before} to {self.after}"

    @property
    def change(self) -> int:
        return self.after - self.before
