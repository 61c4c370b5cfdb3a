"""Searches, challenges and rematch offers: the requests for a game that has no session yet."""

from datetime import datetime, timedelta
from typing import ClassVar

from django.conf import settings
from django.db import models
from django.utils import timezone

from gameservers.models import MAX_LIVE_TURN_SECONDS, GameSession
from gameservers.offers import Offer
from gameservers.sessions.clocks import TimeControl

# How long a challenge or a rematch offer waits for its answer, if it is for a slow game.
SLOW_OFFER_OPEN_FOR = timedelta(days=14)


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


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def live(self) -> "ChallengeQuerySet":
        return self.exclude(turn_seconds__gt=MAX_LIVE_TURN_SECONDS)

    def slow(self) -> "ChallengeQuerySet":
        return self.filter(turn_seconds__gt=MAX_LIVE_TURN_SECONDS)

    def pending(self) -> "ChallengeQuerySet":
        return self.filter(declined=False, session=None, expires_at__gt=timezone.now())


class Challenge(models.Model):
    """One user's offer of a game to another. Accepting it creates the session."""

    challenger = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    opponent = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    game = models.SlugField(db_index=False)
    options = models.JSONField(default=dict)
    # None in a challenge from 0.1.0, which is for the game's usual clock.
    turn_seconds = models.PositiveIntegerField(null=True)
    bank_seconds = models.PositiveIntegerField(default=0)
    rated = models.BooleanField(default=False)
    loadout = models.TextField(blank=True)
    expires_at = models.DateTimeField()
    declined = models.BooleanField(default=False)
    # It expired early, because the challenger began another game.
    superseded = models.BooleanField(default=False)
    session = models.ForeignKey(
        GameSession, models.CASCADE, null=True, blank=True, related_name="+"
    )

    objects: ClassVar = ChallengeQuerySet.as_manager()

    def __str__(self) -> str:
        return f"User {self.opponent_id} by {self.challenger_id}"

    def time_control(self, game: Offer) -> TimeControl:
        return TimeControl(self.turn_seconds or game.turn_seconds, self.bank_seconds)

    @property
    def is_slow(self) -> bool:
        return (self.turn_seconds or 0) > MAX_LIVE_TURN_SECONDS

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
