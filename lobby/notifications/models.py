from collections.abc import Collection
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.singleton import Singleton
from gameservers.models import GameSession, Worker


class Kind(models.TextChoices):
    YOUR_TURN = "your_turn", _("Your turn")
    TIME_LOW = "time_low", _("Time is running out")
    PROPOSAL = "proposal", _("A proposal")
    CHALLENGE = "challenge", _("A challenge")
    INVITATION = "invitation", _("An invitation")
    GAME_STARTED = "game_started", _("A game has begun")
    GAME_ENDED = "game_ended", _("A game has ended")
    TOURNAMENT = "tournament", _("A tournament")


class TournamentNews(models.TextChoices):
    """What a notification of the kind `tournament` tells. A pairing comes as `game_started`."""

    PARTNER_WANTED = "partner_wanted"
    PARTNER_DECLINED = "partner_declined"
    PARTNER_LEFT = "partner_left"
    SOON = "soon"
    RESCHEDULED = "rescheduled"
    STARTED = "started"
    ON_HOLD = "on_hold"
    BYE = "bye"
    CHALLENGED = "challenged"
    FORFEITED = "forfeited"
    CORRECTED = "corrected"
    WITHDRAWN = "withdrawn"
    REMOVED = "removed"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Channel(models.TextChoices):
    SITE = "site", _("Bell")
    PUSH = "push", _("Push")
    MAIL = "mail", _("Mail")


class Notification(models.Model):
    """Something that one user should know. It holds no text, which is written for each reader."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", verbose_name=_("user")
    )
    kind = models.CharField(_("kind"), max_length=20, choices=Kind)
    session = models.ForeignKey(GameSession, models.CASCADE, null=True, related_name="+")
    challenge = models.ForeignKey("lobby.Challenge", models.CASCADE, null=True, related_name="+")
    tournament = models.ForeignKey("lobby.Tournament", models.CASCADE, null=True, related_name="+")
    # Who made the challenge, the invitation or the proposal.
    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    # What is proposed, such as `draw`, or how the user's own proposal has ended. For a
    # tournament, it is a `TournamentNews`.
    subject = models.CharField(max_length=20, blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now, db_index=True)
    # This is also set when there is nothing left to tell, such as when the player has moved.
    read_at = models.DateTimeField(_("read"), null=True)
    awaits_mail = models.BooleanField(_("waiting to be mailed"), default=False)

    class Meta:
        verbose_name = _("notification")
        verbose_name_plural = _("notifications")
        indexes = [
            models.Index(
                fields=["user"], condition=models.Q(read_at=None), name="unread_notification"
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    @property
    def passes_blocks(self) -> bool:
        """Nobody chooses their opponents in a tournament, so a block must not cost them a game."""
        if self.session:
            return self.session.tournament_id is not None
        return self.subject == TournamentNews.CHALLENGED

    @property
    def page(self) -> str | None:
        """The value of `Viewing.session_id` for a page that shows what this is about."""
        return f"t{self.tournament_id}" if self.kind == Kind.TOURNAMENT else self.session_id


class Preferences(models.Model):
    """What reaches a user by which channel, and when. Without a row, everything always does."""

    EVERY_KIND = "*"

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    # By channel, the kinds that are turned off. `EVERY_KIND` also covers those added later.
    muted = models.JSONField(default=dict)
    quiet_from = models.TimeField(null=True)
    quiet_until = models.TimeField(null=True)
    # These two follow the browser in which the user last had the site open.
    time_zone = models.CharField(max_length=64, default="UTC")
    language = models.CharField(max_length=10, default="en")

    def __str__(self) -> str:
        return f"Preferences of user {self.pk}"

    @classmethod
    def of(cls, user_id: int) -> "Preferences":
        return cls.objects.filter(pk=user_id).first() or cls(user_id=user_id)

    def kinds_for(self, channel: str) -> list[str]:
        muted = self.muted.get(channel, [])
        return [] if self.EVERY_KIND in muted else [k for k in Kind.values if k not in muted]

    def choose(self, channel: str, kinds: Collection[str]) -> None:
        muted = [kind for kind in Kind.values if kind not in kinds]
        self.muted[channel] = muted if kinds else [self.EVERY_KIND]

    def end_of_quiet_hours(self, now: datetime) -> datetime | None:
        """Return when the quiet hours end, or None if `now` is outside them."""
        if self.quiet_from is None or self.quiet_until is None:
            return None
        local = now.astimezone(ZoneInfo(self.time_zone))
        has_begun, is_over = local.time() >= self.quiet_from, local.time() >= self.quiet_until
        spans_midnight = self.quiet_from > self.quiet_until
        if not ((has_begun or not is_over) if spans_midnight else (has_begun and not is_over)):
            return None
        day = local.date() + timedelta(days=1 if is_over else 0)
        # In the hour that repeats when the clocks go back, `fold` keeps the end from being past.
        return datetime.combine(day, self.quiet_until.replace(fold=local.fold), local.tzinfo)


class PushSubscription(models.Model):
    """A browser that takes a user's pushes, for as long as the login that registered it lasts."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", verbose_name=_("user")
    )
    credential_id = models.CharField(max_length=64, db_index=True)
    endpoint = models.TextField()
    # An endpoint can be too long for an index.
    endpoint_digest = models.CharField(max_length=64, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=100)
    # The endpoint's host and port, which unlike the rest are no secret.
    service = models.CharField(_("push service"), max_length=300)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    pushed_at = models.DateTimeField(_("last push"), null=True)
    error = models.TextField(_("last error"), blank=True)

    class Meta:
        verbose_name = _("push subscription")
        verbose_name_plural = _("push subscriptions")

    def __str__(self) -> str:
        return f"{self.service} {self.pk}"


class PushKey(Singleton):
    """The site's VAPID key. It is in the database, so that workers and backups all have it."""

    private_key = models.TextField()

    def __str__(self) -> str:
        return "Push key"


class Viewing(models.Model):
    """A page that its user is looking at now. The row goes with the page's socket or its worker."""

    id = models.UUIDField(primary_key=True)
    worker = models.ForeignKey(Worker, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # A tournament's page has `t` and its id. It is empty for any other page without a table.
    session_id = models.CharField(max_length=16, blank=True)

    def __str__(self) -> str:
        return f"User {self.user_id} at {self.session_id or 'the lobby'}"
