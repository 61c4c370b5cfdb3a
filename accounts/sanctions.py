"""Warnings, mutes and bans.

Each is compared with the time when it is read, so no job has to end it.
"""

from collections.abc import Collection
from datetime import UTC, datetime
from typing import ClassVar

from django.conf import settings
from django.db import models, transaction
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import access, names, quick_queries
from accounts.models import User
from accounts.refusal import Refusal
from accounts.signals import user_banned

MAX_REASON_LENGTH = 300
FOR_GOOD = datetime.max.replace(tzinfo=UTC)


class Kind(models.TextChoices):
    WARNING = "warning", _("Warning")
    MUTE = "mute", _("Mute")
    BAN = "ban", _("Ban")


class SanctionQuerySet(models.QuerySet["Sanction"]):
    def in_force(self) -> "SanctionQuerySet":
        running = models.Q(until=None) | models.Q(until__gt=timezone.now())
        return self.filter(running, lifted_at=None)

    def bans(self) -> "SanctionQuerySet":
        return self.in_force().filter(kind=Kind.BAN)


class Sanction(models.Model):
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="sanctions", verbose_name=_("player")
    )
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    reason = models.CharField(_("reason"), max_length=MAX_REASON_LENGTH)
    # Set on the warning that tells a player that a moderator has renamed them.
    new_name = models.CharField(
        _("new name"), max_length=names.MAX_LENGTH, blank=True, default="", db_default=""
    )
    created_at = models.DateTimeField(_("given"), default=timezone.now)
    # None means that the sanction never ends.
    until = models.DateTimeField(_("until"), null=True, blank=True)
    lifted_at = models.DateTimeField(_("lifted"), null=True, blank=True)
    seen_at = models.DateTimeField(_("seen"), null=True, blank=True)

    objects: ClassVar = SanctionQuerySet.as_manager()

    class Meta:
        verbose_name = _("sanction")
        verbose_name_plural = _("sanctions")

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.explanation}"

    @property
    def explanation(self) -> str:
        """The reason for whoever is reading. The site's ready-made ones are stored in English."""
        reason = gettext(self.reason)
        if not self.new_name:
            return reason
        renamed = gettext("Your name was changed to %(name)s.") % {"name": self.new_name}
        return f"{renamed} {reason}".strip()

    @property
    def is_in_force(self) -> bool:
        return self.lifted_at is None and (self.until is None or self.until > timezone.now())

    @property
    def message(self) -> str:
        """What to tell the player: what it is, when it ends, and why."""
        if self.kind == Kind.WARNING:
            text = gettext("A moderator has warned you. Reason: %(reason)s")
        elif self.kind == Kind.MUTE and self.until:
            text = gettext("You cannot chat until %(until)s. Reason: %(reason)s")
        elif self.kind == Kind.MUTE:
            text = gettext("You can no longer chat. Reason: %(reason)s")
        elif self.until:
            text = gettext("This account is banned until %(until)s. Reason: %(reason)s")
        else:
            text = gettext("This account is banned for good. Reason: %(reason)s")
        return text % {"reason": self.explanation, "until": self.until and _moment(self.until)}


class Banned(Refusal):
    """The credentials were right, but their owner is banned."""

    def __init__(self, ban: Sanction, message: str = "") -> None:
        super().__init__("banned", message or ban.message, 403)
        self.ban = ban


@transaction.atomic
def impose(
    user: User, kind: str, reason: str, until: datetime | None = None, *, new_name: str = ""
) -> Sanction:
    sanction = Sanction.objects.create(
        user=user, kind=kind, reason=reason, until=until, new_name=new_name
    )
    if kind == Kind.BAN:
        user_banned.send(sender=User, user=user)
    return sanction


def lift(sanction: Sanction) -> bool:
    """End a sanction early. Returns whether it was still in force."""
    return bool(Sanction.objects.in_force().filter(pk=sanction.pk).update(lifted_at=timezone.now()))


def ban_of(user: User | int) -> Sanction | None:
    return _longest(user, Kind.BAN)


def mute_of(user: User | int) -> Sanction | None:
    return _longest(user, Kind.MUTE)


def refuse_if_banned(user: User) -> None:
    if ban := ban_of(user):
        raise Banned(ban)


def refuse_if_muted(user: User) -> None:
    if mute := mute_of(user):
        raise Refusal("muted", mute.message, 403)


def users_who_may_play() -> models.QuerySet[User]:
    """Everyone who is active and not banned. On a private site, guests may not play."""
    users = access.admitted(User.objects.filter(is_active=True))
    return users.exclude(pk__in=Sanction.objects.bans().values("user"))


def may_play(user_id: int) -> bool:
    """`users_who_may_play` for one user."""
    sql = f"SELECT is_guest FROM {User._meta.db_table} WHERE id = %s AND is_active"
    return any(
        not (is_guest and access.is_private()) and not ban_of(user_id)
        for (is_guest,) in quick_queries.rows(sql, user_id)
    )


def unseen(user: User) -> list[Sanction]:
    """What is in force and has not been acknowledged, oldest first."""
    return list(Sanction.objects.in_force().filter(user=user, seen_at=None).order_by("pk"))


def mark_seen(user: User, sanction_ids: Collection[int]) -> None:
    waiting = Sanction.objects.filter(user=user, pk__in=sanction_ids, seen_at=None)
    waiting.update(seen_at=timezone.now())


def _longest(user: User | int, kind: str) -> Sanction | None:
    user_id = user if isinstance(user, int) else user.pk
    given = quick_queries.select(Sanction, "user_id = %s AND kind = %s", user_id, str(kind))
    in_force = [sanction for sanction in given if sanction.is_in_force]
    return max(in_force, key=lambda each: (each.until or FOR_GOOD, each.pk), default=None)


def _moment(moment: datetime) -> str:
    local = timezone.localtime(moment)
    return f"{date_format(local, 'DATE_FORMAT')}, {local:%H:%M %Z}"
