"""Inviting a member to a table by name. The invitation is their notification, and holds no seat."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import throttles
from accounts.models import User
from accounts.refusal import Refusal
from accounts.sanctions import users_who_may_play
from gameservers.models import GameSession
from gameservers.workers import bus
from lobby.blocks import blocking
from lobby.members.models import TableInvitation
from lobby.notifications import inbox
from lobby.notifications.models import Kind
from lobby.tables import seating
from lobby.tables.models import Removal

MAX_PER_HOUR = 60


def invite(session_id: str, creator: User, name: str) -> User:
    """Return the member who was invited. A repeat tells them nothing again.

    Someone who has blocked the creator is not told, and the creator cannot learn that.
    """
    throttles.check("table invitations", str(creator.pk), MAX_PER_HOUR, 60 * 60)
    with transaction.atomic():
        session = seating.waiting_room(session_id, creator=creator)
        member = _invitee(session, creator, name)
        if TableInvitation.objects.get_or_create(session=session, user=member)[1]:
            inbox.notify(
                [member.pk],
                Kind.INVITATION,
                slow=session.is_slow,
                sender=creator.pk,
                session_id=session.id,
            )
            bus.session_changed(session.id, [])
    return member


def awaited_at(session: GameSession) -> list[str]:
    """Return the names of those who were invited and have not sat down."""
    seated = [seat.user_id for seat in session.seat_list if seat.user_id]
    invited = TableInvitation.objects.filter(session=session, user__is_active=True)
    return list(
        invited.exclude(user__in=seated).order_by("pk").values_list("user__name", flat=True)
    )


def spent() -> QuerySet[TableInvitation]:
    return TableInvitation.objects.exclude(session__status="open")


def _invitee(session: GameSession, creator: User, name: str) -> User:
    try:
        named = User.objects.get_by_natural_key(name)
        member = users_who_may_play().get(pk=named.pk, is_guest=False)
    except User.DoesNotExist:
        raise Refusal.invalid("name", _("There is no member of that name.")) from None
    if session.seat_of(member.pk):
        raise Refusal("already_seated", _("That member is already at this table."))
    if Removal.objects.filter(session=session, user=member).exists():
        raise Refusal("removed", _("You have removed that member from this table."))
    if member.pk in blocking.blocked_by(creator.pk):
        raise Refusal("blocked", _("You have blocked that player."), 403)
    return member
