"""Invitations: links that let people become members, which on a private site is the way in."""

import re
import secrets
from datetime import timedelta
from functools import cached_property

from django.db import models
from django.db.models import F
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import access, sanctions, throttles
from accounts.models import User
from accounts.refusal import Refusal

DEFAULT_DAYS = 14
MAX_DAYS = 365
MAX_USES = 1000
MAX_NOTE_LENGTH = 60
MAX_MADE_PER_HOUR = 60


class State(models.TextChoices):
    OPEN = "open", _("Open")
    USED = "used", _("Used up")
    EXPIRED = "expired", _("Expired")
    REVOKED = "revoked", _("Revoked")


def new_code() -> str:
    return secrets.token_hex(12)


class Invitation(models.Model):
    # It is stored as it is, so that its maker can show the link and the QR code again.
    code = models.CharField(max_length=24, unique=True, default=new_code, editable=False)
    note = models.CharField(_("note"), max_length=MAX_NOTE_LENGTH, blank=True)
    # None for an invitation that was made on the command line.
    creator = models.ForeignKey(
        User, models.CASCADE, null=True, related_name="invitations", verbose_name=_("made by")
    )
    max_uses = models.PositiveIntegerField(default=1)
    # This is not the number of `InvitationUse` rows, which go when an account is deleted.
    use_count = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    expires_at = models.DateTimeField(_("ends"))
    is_revoked = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")

    def __str__(self) -> str:
        return self.note or gettext("Invitation %(number)d") % {"number": self.pk or 0}

    @property
    def path(self) -> str:
        return reverse("invitation", args=[self.code])

    @property
    def used_by(self) -> list[User]:
        uses = self.uses.select_related("user").order_by("pk")
        return [use.user for use in uses]

    @cached_property
    def state(self) -> State:
        if self.use_count >= self.max_uses:
            return State.USED
        if self.expires_at <= timezone.now():
            return State.EXPIRED
        is_backed = self.creator is None or may_invite(self.creator)
        return State.OPEN if is_backed and not self.is_revoked else State.REVOKED


class InvitationUse(models.Model):
    invitation = models.ForeignKey(Invitation, models.CASCADE, related_name="uses")
    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Invitation {self.invitation_id} used by user {self.user_id}"


class BadInvitation(Refusal):
    def __init__(self) -> None:
        message = gettext("This invitation has been used, has expired, or was withdrawn.")
        super().__init__("bad_invitation", message, 403)


def may_invite(user: User) -> bool:
    if user.is_guest or not user.is_active or sanctions.ban_of(user):
        return False
    return access.Access.current().members_may_invite or user.has_perm("accounts.add_invitation")


def create(
    creator: User | None, *, uses: int = 1, days: int = DEFAULT_DAYS, note: str = ""
) -> Invitation:
    if creator:
        if not may_invite(creator):
            raise Refusal("may_not_invite", gettext("Only the admin can invite people here."), 403)
        throttles.check("invitations", str(creator.pk), MAX_MADE_PER_HOUR, 60 * 60)
    expires_at = timezone.now() + timedelta(days=days)
    return Invitation.objects.create(
        creator=creator, max_uses=uses, expires_at=expires_at, note=note
    )


def made_by(user: User) -> models.QuerySet[Invitation]:
    return user.invitations.order_by("-id")


def revoke(invitations: models.QuerySet[Invitation]) -> None:
    invitations.update(is_revoked=True)


def find(code: str) -> Invitation:
    """Return the open invitation with this code, or raise `BadInvitation`."""
    found = re.fullmatch("[0-9a-f]+", code) and Invitation.objects.filter(code=code).first()
    if not found or found.state != State.OPEN:
        raise BadInvitation
    return found


def needed_to_register(code: str) -> Invitation | None:
    """Return the invitation that a newcomer brings. Only an open site lets them bring none."""
    if code:
        return find(code)
    if access.is_private():
        raise access.PrivateSite
    return None


def use(invitation: Invitation, user: User) -> None:
    """Count one use, in the transaction that stores the new member."""
    # Testing and counting in one statement is what keeps two browsers from sharing the last use.
    with_room = Invitation.objects.filter(
        pk=invitation.pk, is_revoked=False, use_count__lt=F("max_uses")
    )
    if not with_room.update(use_count=F("use_count") + 1):
        raise BadInvitation
    InvitationUse.objects.create(invitation=invitation, user=user)
