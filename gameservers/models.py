"""What is stored about play. Moments that the write path touches are seconds since the epoch."""

import secrets
from typing import TYPE_CHECKING

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine import all_games

if TYPE_CHECKING:
    from django.db.models.fields.related_descriptors import RelatedManager

SESSION_ID_PATTERN = "[a-z2-9]{16}"


def new_session_id() -> str:
    """80 random bits, without the characters that are misread when a link is typed."""
    return "".join(secrets.choice("abcdefghijkmnpqrstuvwxyz23456789") for _ in range(16))


def new_server_seed() -> bytes:
    return secrets.token_bytes(32)


class Status(models.TextChoices):
    OPEN = "open", _("Open")
    PLAYING = "playing", _("Playing")
    FINISHED = "finished", _("Finished")
    ABORTED = "aborted", _("Aborted")
    EXPIRED = "expired", _("Expired")


UNDER_WAY = (Status.OPEN, Status.PLAYING)


class GameSession(models.Model):
    """One match being played. From `revision` down, only `live.store` writes to it."""

    id = models.CharField(primary_key=True, max_length=16, default=new_session_id, editable=False)
    game = models.CharField(_("game"), max_length=50)
    options = models.JSONField(_("options"), default=dict)
    turn_seconds = models.PositiveIntegerField(_("seconds per turn"))
    public = models.BooleanField(_("public"), default=False)
    creator_id = models.BigIntegerField(null=True, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    server_seed = models.BinaryField(default=new_server_seed)

    # Counts writes, steps or not. A write names the revision that it follows, so only one can win.
    revision = models.PositiveIntegerField(default=0, editable=False)
    snapshot = models.BinaryField(default=b"{}")
    # When the scheduler must next look at this session, if nothing else happens.
    due_at = models.FloatField(null=True, editable=False)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.OPEN)
    outcome = models.JSONField(_("outcome"), null=True, blank=True)
    end_reason = models.CharField(_("why it ended"), max_length=30, blank=True)
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)
    # Where the rules raised. While it is set, the session is set aside and its clocks stand still.
    failure = models.TextField(_("failure"), blank=True)

    if TYPE_CHECKING:
        seats: RelatedManager["Seat"]

    class Meta:
        verbose_name = _("session")
        verbose_name_plural = _("sessions")
        indexes = [
            models.Index(fields=["status", "-created_at"], name="session_by_status"),
            models.Index(fields=["-created_at"], name="session_by_age"),
        ]

    def __str__(self) -> str:
        return f"{self.title} {self.id}"

    @property
    def title(self) -> str:
        game = all_games().get(self.game)
        return gettext(game.title) if game else self.game

    @property
    def has_ended(self) -> bool:
        return self.status not in UNDER_WAY

    def seat_of(self, user_id: int | None) -> "Seat | None":
        if user_id is None:
            return None
        return next((seat for seat in self.seats.all() if seat.user_id == user_id), None)


class Seat(models.Model):
    """A place in a session: a person's, a bot's, or free.

    It holds a plain user id and name, since a game server need not have the lobby's users.
    """

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="seats", db_index=False)
    index = models.PositiveSmallIntegerField(_("seat"))
    user_id = models.BigIntegerField(_("user"), null=True, blank=True, db_index=True)
    name = models.CharField(_("name"), max_length=100, blank=True)
    bot = models.CharField(_("bot"), max_length=10, blank=True)
    loadout = models.TextField(blank=True)

    class Meta:
        ordering = ["index"]
        constraints = [
            models.UniqueConstraint(fields=["session", "index"], name="one_seat_per_index"),
            models.UniqueConstraint(fields=["session", "user_id"], name="one_seat_per_user"),
        ]

    def __str__(self) -> str:
        return self.name or gettext("Free seat")

    @property
    def is_free(self) -> bool:
        return self.user_id is None and not self.bot


class Step(models.Model):
    """One stored change of a running session. When the session ends, they move into its record."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="steps", db_index=False)
    seq = models.PositiveIntegerField()
    # A `steps.StoredStep` as JSON.
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["session", "seq"], name="one_step_per_seq")]

    def __str__(self) -> str:
        return f"Step {self.seq}"


class Record(models.Model):
    """All that happened in a session that has ended."""

    session = models.OneToOneField(GameSession, models.CASCADE, primary_key=True)
    # A `records.FullRecord` as JSON, compressed with zlib.
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"Record of {self.pk}"


class Worker(models.Model):
    """A process that serves sockets. A gap in its heartbeat is an outage."""

    id = models.CharField(primary_key=True, max_length=32)
    started_at = models.FloatField()
    beat_at = models.FloatField()

    def __str__(self) -> str:
        return self.id


class Attendance(models.Model):
    """Who follows a session through one worker's sockets. It goes when the worker does."""

    worker = models.ForeignKey(Worker, models.CASCADE, db_index=False)
    # No constraint: it is written a moment late, when the session may have been deleted.
    session = models.ForeignKey(GameSession, models.CASCADE, db_constraint=False)
    seats = models.JSONField()
    watchers = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["worker", "session"], name="one_attendance_per_worker")
        ]

    def __str__(self) -> str:
        return f"{self.session_id} on {self.worker_id}"


class SigningKey(models.Model):
    """An Ed25519 key for tickets. The newest one signs."""

    id = models.CharField(primary_key=True, max_length=32)
    private_key = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.id
