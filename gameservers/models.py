"""The models of sessions, game servers and workers.

Times on the write path are seconds since 1970.
"""

import secrets
from datetime import timedelta
from typing import TYPE_CHECKING, ClassVar

import msgspec
from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.sanctions import Sanction
from games.engine import Outcome, all_games, commitment
from games.engine.types import Result

if TYPE_CHECKING:
    from django.db.models.fields.related_descriptors import RelatedManager

SESSION_ID_PATTERN = "[a-z2-9]{16}"
# A session whose turn is longer than this is slow. Any other is live.
MAX_LIVE_TURN_SECONDS = 3600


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


class UnratedReason(models.TextChoices):
    """Why the result of a session that began as a rated one moves no rating."""

    NEVER_MOVED = "never_moved", _("Someone never moved, so this game moves no rating.")
    UNTRUSTED_SERVER = "untrusted", _("Its server is no longer trusted, so this game is casual.")
    VOIDED = "voided", _("A moderator voided this result, so it moves no rating.")


class Feature(models.TextChoices):
    """What an external server is offered only if it declares that it supports it."""

    SLOW_GAMES = "slow_games"
    BANKS = "banks"


HEARTBEAT_SECONDS = 10
HIDDEN_AFTER = timedelta(seconds=35)


class GameServerQuerySet(models.QuerySet["GameServer"]):
    def up(self) -> "GameServerQuerySet":
        """Return the servers that players can choose.

        This goes by their last heartbeat, so it needs no clean-up.
        """
        if not settings.PARLOUR_SERVER_REGISTRATION:
            return self.none()
        heard = self.filter(heard_at__gt=timezone.now() - HIDDEN_AFTER, owner__is_active=True)
        heard = heard.exclude(owner__in=Sanction.objects.bans().values("user"))
        return heard.filter(approved=True, disabled=False, revoked=False)

    def with_placed(self) -> "GameServerQuerySet":
        """Adds `placed`: the people whom the lobby has seated there, whatever the server claims."""
        seats = Seat.objects.filter(
            session__server=models.OuterRef("pk"),
            session__status__in=UNDER_WAY,
            user_id__isnull=False,
        )
        count = seats.order_by().annotate(count=models.Func("pk", function="COUNT")).values("count")
        return self.annotate(placed=models.Subquery(count, output_field=models.IntegerField()))

    def ranked(self) -> "GameServerQuerySet":
        """Add `placed`, and sort by facts that a server cannot make up."""
        return self.with_placed().order_by(
            "-trusted", models.F("placed").desc(), "created_at", "pk"
        )


class GameServer(models.Model):
    """Someone else's game server. It exists from when its key is made: one key is one server."""

    id = models.CharField(primary_key=True, max_length=16, default=new_session_id, editable=False)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="servers", verbose_name=_("owner")
    )
    key_digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now, editable=False)

    # The server reports these fields itself, so none of them is trusted.
    name = models.CharField(_("name"), max_length=60)
    url = models.CharField(_("address"), max_length=200, blank=True)
    capacity = models.PositiveIntegerField(_("capacity"), default=0)
    players = models.PositiveIntegerField(_("players claimed"), default=0)
    # A list of `offers.Listing`.
    games = models.JSONField(_("games"), default=list, blank=True)
    # A list of `Feature` values.
    features = models.JSONField(_("features"), default=list, blank=True)

    # None before it registers and after it deregisters.
    heard_at = models.DateTimeField(_("last heard"), null=True, blank=True)
    # When the server last deregistered. Clean-up counts a dead server's age from this.
    left_at = models.DateTimeField(null=True, editable=False)
    last_error = models.TextField(_("last error"), blank=True)
    last_error_at = models.DateTimeField(null=True, editable=False)

    approved = models.BooleanField(_("approved"), default=True)
    trusted = models.BooleanField(
        _("trusted"), default=False, help_text=_("Its results count for ratings.")
    )
    disabled = models.BooleanField(_("disabled"), default=False)
    revoked = models.BooleanField(_("key revoked"), default=False)

    objects: ClassVar = GameServerQuerySet.as_manager()

    class Meta:
        verbose_name = _("game server")
        verbose_name_plural = _("game servers")

    def __str__(self) -> str:
        return self.name


class GameSessionQuerySet(models.QuerySet["GameSession"]):
    """A site may hold very many slow sessions, so frequent queries must not read through them."""

    def live(self) -> "GameSessionQuerySet":
        return self.filter(turn_seconds__lte=MAX_LIVE_TURN_SECONDS)

    def slow(self) -> "GameSessionQuerySet":
        return self.filter(turn_seconds__gt=MAX_LIVE_TURN_SECONDS)

    def under_way_for(self, user_id: int) -> "GameSessionQuerySet":
        """Return the open and running sessions in which the user has a seat."""
        seats = Seat.objects.filter(user_id=user_id, is_current=True)
        # Given a status, the database might go through every session that has it.
        return self.filter(pk__in=seats.values("session"), ended_at=None)

    def set_aside(self) -> "GameSessionQuerySet":
        return self.filter(status=Status.PLAYING, failure__gt="")


class GameSession(models.Model):
    """One match being played. Only `sessions.store` writes the fields from `revision` down."""

    id = models.CharField(primary_key=True, max_length=16, default=new_session_id, editable=False)
    game = models.CharField(_("game"), max_length=50)
    options = models.JSONField(_("options"), default=dict)
    turn_seconds = models.PositiveIntegerField(_("seconds per turn"))
    bank_seconds = models.PositiveIntegerField(_("seconds in each bank"), default=0, db_default=0)
    public = models.BooleanField(_("public"), default=False)
    rated = models.BooleanField(_("rated"), default=False)
    unrated_reason = models.CharField(
        _("why it moved no rating"),
        max_length=20,
        choices=UnratedReason,
        blank=True,
        default="",
        db_default="",
    )
    creator_id = models.BigIntegerField(null=True, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    server_seed = models.BinaryField(default=new_server_seed)

    # None for the built-in server. Deleting a server first ends the sessions that it runs.
    server = models.ForeignKey(
        GameServer, models.SET_NULL, "sessions", null=True, blank=True, verbose_name=_("server")
    )
    # For a game that only the server has, its `offers.Listing` when the session was created.
    listing = models.JSONField(null=True, editable=False)
    # When the external server last reported this session. Until it has, this is when the session
    # started.
    reported_at = models.FloatField(null=True, editable=False)
    was_reported = models.BooleanField(default=False, editable=False)

    # Rises with every write, whether or not it adds a step. A write names the revision that it
    # follows, so of two that race only one succeeds.
    revision = models.PositiveIntegerField(default=0, editable=False)
    snapshot = models.BinaryField(default=b"{}")
    # When the scheduler must next look at a live session, if nothing else happens.
    due_at = models.FloatField(null=True, editable=False)
    # The same for a slow session, less the site's total downtime: see `sessions.downtime`.
    slow_due_at = models.FloatField(null=True, editable=False)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.OPEN)
    outcome = models.JSONField(_("outcome"), null=True, blank=True)
    end_reason = models.CharField(_("why it ended"), max_length=30, blank=True)
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)
    # Where the rules raised an exception. While it is set, the session is set aside and its clocks
    # stand still.
    failure = models.TextField(_("failure"), blank=True)

    objects: ClassVar = GameSessionQuerySet.as_manager()

    if TYPE_CHECKING:
        seats: RelatedManager["Seat"]

    class Meta:
        verbose_name = _("session")
        verbose_name_plural = _("sessions")
        indexes = [
            models.Index(fields=["status", "-created_at"], name="session_by_status"),
            models.Index(fields=["-created_at"], name="session_by_age"),
            # Each of these lets a frequent query pass over the slow sessions that are asleep.
            models.Index(fields=["status", "turn_seconds"], name="session_by_pace"),
            models.Index(
                fields=["slow_due_at"],
                condition=models.Q(slow_due_at__isnull=False),
                name="slow_session_by_due_time",
            ),
            models.Index(
                fields=["status", "-created_at"],
                condition=models.Q(public=True),
                name="public_session_by_status",
            ),
            models.Index(
                fields=["status", "server"],
                condition=models.Q(server__isnull=False),
                name="external_session_by_status",
            ),
            models.Index(
                fields=["status"], condition=models.Q(failure__gt=""), name="set_aside_session"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.title} {self.id}"

    @property
    def title(self) -> str:
        if self.listing:
            return str(self.listing["title"])
        game = all_games().get(self.game)
        return gettext(game.title) if game else self.game.replace("_", " ").title()

    @property
    def is_slow(self) -> bool:
        return self.turn_seconds > MAX_LIVE_TURN_SECONDS

    @property
    def begins_when_full(self) -> bool:
        """Whether play begins with no ready check, so that seeds are sent beforehand."""
        return self.is_slow and self.server_id is None

    @property
    def commitment(self) -> str | None:
        """The commitment to the server's seed, where players must see it before they connect."""
        is_shown = self.begins_when_full and not self.has_ended
        return commitment(bytes(self.server_seed)) if is_shown else None

    @property
    def has_ended(self) -> bool:
        return self.status not in UNDER_WAY

    @property
    def running_on(self) -> GameServer | None:
        """The external server to connect to. Once a session has ended, the lobby shows it."""
        return None if self.has_ended else self.server

    @property
    def parsed_outcome(self) -> Outcome | None:
        return None if self.outcome is None else msgspec.convert(self.outcome, Outcome)

    def result_of(self, seat: int) -> Result | None:
        """Return whether a seat won, drew or lost, or None if the session has no outcome."""
        outcome = self.parsed_outcome
        return outcome.result_of(seat) if outcome else None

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
    bot_account = models.BooleanField(_("bot account"), default=False, db_default=False)
    loadout = models.TextField(blank=True)
    # The player's seed, in a session that has no ready check in which to send it.
    seed = models.CharField(max_length=64, blank=True, default="", db_default="")
    # False once the session has ended, so that a player's games are found without their past ones.
    is_current = models.BooleanField(default=True, db_default=True, editable=False)

    class Meta:
        ordering = ["index"]
        indexes = [
            models.Index(
                fields=["user_id"], condition=models.Q(is_current=True), name="current_seat_by_user"
            )
        ]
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
    # Written by `steps.encode_step`.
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
    # A `records.Summary`. A record from 0.1.0 has none until it is first used.
    size = models.PositiveIntegerField(null=True)
    frame_count = models.PositiveIntegerField(null=True)
    has_secrets = models.BooleanField(null=True)

    def __str__(self) -> str:
        return f"Record of {self.pk}"


class Worker(models.Model):
    """A process that serves sockets. A gap in its heartbeat is an outage."""

    id = models.CharField(primary_key=True, max_length=32)
    started_at = models.FloatField()
    beat_at = models.FloatField()
    # The worker's `compatibility.fingerprint`. It is empty once the worker has stopped cleanly.
    setup = models.CharField(max_length=16, blank=True, default="")
    readings = models.JSONField(null=True, editable=False)

    def __str__(self) -> str:
        return self.id


class Downtime(models.Model):
    """How long the whole site has been down, in total. There is one row at most."""

    ONLY = 1

    id = models.PositiveSmallIntegerField(primary_key=True, default=ONLY, editable=False)
    seconds = models.FloatField(default=0)
    # The end of the latest outage. Several workers may report the same one, and it counts once.
    counted_until = models.FloatField(default=0)

    def __str__(self) -> str:
        return f"{self.seconds:.0f} s"


class Attendance(models.Model):
    """Who is connected to a session through one worker. The row is deleted with the worker's."""

    worker = models.ForeignKey(Worker, models.CASCADE, db_index=False)
    # This has no database constraint, because the session may be deleted just before the row is
    # written.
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
