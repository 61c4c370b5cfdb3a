from datetime import timedelta
from typing import ClassVar

from django.apps import apps
from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.sanctions import Sanction
from gameservers.models.ids import new_session_id
from gameservers.models.statuses import UNDER_WAY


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
        seats = apps.get_model("gameservers", "Seat").objects.filter(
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


class SigningKey(models.Model):
    """An Ed25519 key for tickets. The newest one signs."""

    id = models.CharField(primary_key=True, max_length=32)
    private_key = models.BinaryField()
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("signing key")
        verbose_name_plural = _("signing keys")

    def __str__(self) -> str:
        return self.id
