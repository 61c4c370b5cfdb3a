"""Searches, challenges and rematch offers: the requests for a game that has no session yet."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from gameservers.models import GameSession


class Seek(models.Model):
    """A user's search for a quick match.

    After a match, it stays until their page has read the session.
    """

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    game = models.SlugField()
    loadout = models.TextField(blank=True)
    strength = models.FloatField()
    started_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)
    session = models.ForeignKey(
        GameSession, models.CASCADE, null=True, blank=True, related_name="+"
    )

    def __str__(self) -> str:
        return f"User {self.user_id} for {self.game}"

    @property
    def waited(self) -> int:
        """In seconds."""
        return max(0, int((timezone.now() - self.started_at).total_seconds()))


class Challenge(models.Model):
    """One user's offer of a game to another. Accepting it creates the session."""

    challenger = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    opponent = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    game = models.SlugField(db_index=False)
    rated = models.BooleanField(default=False)
    loadout = models.TextField(blank=True)
    expires_at = models.DateTimeField()
    declined = models.BooleanField(default=False)
    # It expired early, because the challenger began another game.
    superseded = models.BooleanField(default=False)
    session = models.ForeignKey(
        GameSession, models.CASCADE, null=True, blank=True, related_name="+"
    )

    def __str__(self) -> str:
        return f"User {self.opponent_id} by {self.challenger_id}"

    @property
    def status(self) -> str:
        if self.session_id:
            return "accepted"
        if self.declined:
            return "declined"
        return "pending" if self.expires_at > timezone.now() else "expired"


REMATCH_OFFER_OPEN_FOR = timedelta(minutes=5)


def rematch_offer_expiry() -> datetime:
    return timezone.now() + REMATCH_OFFER_OPEN_FOR


class RematchAnswer(models.Model):
    """Whether the player in one seat of an ended session wants to play again."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="+", db_index=False)
    seat = models.PositiveSmallIntegerField()
    wants = models.BooleanField()
    # A yes is valid until this time. Withdrawing it, or starting another game, sets this to now.
    expires_at = models.DateTimeField(default=rematch_offer_expiry, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["session", "seat"], name="one_answer_per_seat")
        ]

    def __str__(self) -> str:
        return f"Seat {self.seat} of {self.session_id}"


class Rematch(models.Model):
    """The session that followed another. There can be only one."""

    session = models.OneToOneField(GameSession, models.CASCADE, primary_key=True, related_name="+")
    successor = models.OneToOneField(GameSession, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Rematch of {self.session_id}"
