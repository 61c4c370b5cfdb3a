"""What a host keeps besides its sessions. In a lobby's database these tables stay empty."""

from django.db import models

from gameservers.models import GameSession


class Registration(models.Model):
    """The host's id and the lobby's keys, which let a host restart while the lobby is down."""

    server_id = models.TextField(blank=True)
    jwks = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.server_id


class Entrant(models.Model):
    """A player who has shown a ticket, or was banned before doing so.

    Their loadout can no longer change.
    """

    session = models.ForeignKey(GameSession, models.CASCADE, db_index=False)
    user_id = models.BigIntegerField()
    banned = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["session", "user_id"], name="one_entrant_per_user")
        ]

    def __str__(self) -> str:
        return f"{self.user_id} in {self.session_id}"


class Report(models.Model):
    """A row of the outbox: a session that has ended, and whether the lobby has heard."""

    session = models.OneToOneField(GameSession, models.CASCADE, primary_key=True)
    failures = models.PositiveIntegerField(default=0)
    settled_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return f"Report of {self.pk}"
