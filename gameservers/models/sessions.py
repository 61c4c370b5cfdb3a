import secrets
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar

import msgspec
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import quick_queries
from games.engine import Outcome, all_games, commitment
from games.engine.sides import TeamsBySeat
from games.engine.types import Result
from gameservers.models.ids import new_session_id
from gameservers.models.servers import GameServer
from gameservers.models.statuses import UNDER_WAY, Status, UnratedReason

if TYPE_CHECKING:
    from django.db.models.fields.related_descriptors import RelatedManager

# A session whose turn is longer than this is slow. Any other is live.
MAX_LIVE_TURN_SECONDS = 3600


def new_server_seed() -> bytes:
    return secrets.token_bytes(32)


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
    # The tournament that paired its players, if one did.
    tournament_id = models.BigIntegerField(null=True, editable=False)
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

    held_seats: list["Seat"] | None = None
    """The seats, if they were read or made together with this instance."""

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

    @classmethod
    def with_seats(cls, session_id: str) -> "GameSession":
        """Read a session and its seats, at a fraction of the cost of prefetching them."""
        for session in quick_queries.select(cls, "id = %s", session_id):
            session.hold(quick_queries.select(Seat, 'session_id = %s ORDER BY "index"', session_id))
            return session
        raise cls.DoesNotExist

    def hold(self, seats: list["Seat"]) -> None:
        self.held_seats = seats
        for seat in seats:
            seat.session = self

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        self.held_seats = None
        super().refresh_from_db(*args, **kwargs)

    @property
    def seat_list(self) -> list["Seat"]:
        """The seats in order. This makes a query unless they are held or prefetched."""
        return list(self.held_seats or self.seats.all())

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
        """The outcome with its results, which a game stored by 0.1.0 lacks."""
        return None if self.outcome is None else msgspec.convert(self.outcome, Outcome).settled()

    @property
    def outcome_json(self) -> dict[str, Any] | None:
        """The outcome as it is published."""
        published: dict[str, Any] | None = msgspec.to_builtins(self.parsed_outcome)
        return published

    @property
    def teams(self) -> TeamsBySeat:
        return teams_in(self.seat_list)

    def result_of(self, seat: int) -> Result | None:
        """Return whether a seat won, drew or lost, or None if the session has no outcome."""
        outcome = self.parsed_outcome
        return outcome.result_of(seat) if outcome else None

    def seat_of(self, user_id: int | None) -> "Seat | None":
        if user_id is None:
            return None
        return next((seat for seat in self.seat_list if seat.user_id == user_id), None)


class Seat(models.Model):
    """A place in a session: a person's, a bot's, or free.

    It holds a plain user id and name, since a game server need not have the lobby's users.
    """

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="seats", db_index=False)
    index = models.PositiveSmallIntegerField(_("seat"))
    # Numbered from 0. None in every seat of a table that has no teams.
    team = models.PositiveSmallIntegerField(_("team"), null=True, blank=True)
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

    def is_partner_of(self, other: "Seat") -> bool:
        return self.team is not None and self.team == other.team and self.index != other.index


def teams_in(seats: Iterable[Seat]) -> TeamsBySeat:
    return tuple(seat.team for seat in seats if seat.team is not None) or None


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
