from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from gameservers.models import GameSession

REMATCH_OFFER_OPEN_FOR = timedelta(minutes=5)


def rematch_offer_expiry() -> datetime:
    return timezone.now() + REMATCH_OFFER_OPEN_FOR


class Removal(models.Model):
    """The creator removed this user from a waiting room, so its link no longer seats them."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="removals")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"User {self.user_id} from {self.session_id}"


class RematchAnswer(models.Model):
    """Whether the player in one seat of an ended session wants to play again."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="+", db_index=False)
    seat = models.PositiveSmallIntegerField()
    wants = models.BooleanField()
    # A yes counts until then. Withdrawing it, or beginning another game, brings this forward.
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


class ChatMessage(models.Model):
    """A line of chat at a table or, without a session, in the lobby."""

    session = models.ForeignKey(
        GameSession, models.CASCADE, null=True, blank=True, related_name="+", db_index=False
    )
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", verbose_name=_("author")
    )
    text = models.TextField(_("text"))
    from_spectator = models.BooleanField(_("from a spectator"), default=False)
    hidden = models.BooleanField(_("hidden by a moderator"), default=False)
    created_at = models.DateTimeField(_("sent"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("chat message")
        verbose_name_plural = _("chat messages")
        indexes = [models.Index(fields=["session", "-id"], name="chat_by_room")]

    def __str__(self) -> str:
        return self.text[:50]


class Deck(models.Model):
    """A loadout that a user keeps. It may be a draft, which cannot be played yet."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    game = models.SlugField(db_index=False)
    name = models.CharField(max_length=60)
    text = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.name


class Block(models.Model):
    """One user wants nothing to do with another."""

    blocker = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    blocked = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block_per_pair")
        ]

    def __str__(self) -> str:
        return f"User {self.blocked_id} by {self.blocker_id}"


class SiteNotice(models.Model):
    """What the whole site is told. There is one row at most."""

    ONLY = 1

    id = models.PositiveSmallIntegerField(primary_key=True, default=ONLY, editable=False)
    banner = models.TextField(
        _("banner"),
        max_length=300,
        blank=True,
        help_text=_("Plain text, shown at the top of every page. Leave it empty for no banner."),
    )
    no_new_games = models.BooleanField(
        _("no new games"),
        default=False,
        help_text=_("Nobody can open, join or start a table. Running games go on to their end."),
    )

    class Meta:
        verbose_name = _("banner and maintenance")
        verbose_name_plural = _("banner and maintenance")

    def __str__(self) -> str:
        return str(_("Site notice"))
