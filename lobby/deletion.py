"""Deleting an account. Opponents keep their games, without the name."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from gameservers import records
from gameservers.models import GameSession, Seat
from lobby.withdrawal import withdraw

# No person's name has brackets, so nobody can pass for a deleted player.
DELETED_NAME = "[deleted]"


def is_last_admin(user: User) -> bool:
    return list(_admins()) == [user]


def delete_account(user: User) -> None:
    """Settle the user's games and delete all that is theirs. Their sockets then close."""
    _refuse_last_admin(user, _admins())
    seats = Seat.objects.filter(user_id=user.pk)
    # There may be thousands, so they are not rewritten while holding up everyone's moves.
    _unname_records(earlier := _recorded(seats))
    with transaction.atomic():
        # First, since it waits for any worker that is ending one of the user's sessions: the
        # record which that worker writes must be there to be found below.
        withdraw(user, "resigned")
        seats.update(name=DELETED_NAME)
        _unname_records(_recorded(seats) - earlier)
        if user.is_superuser:
            # Locked, so that two admins cannot each leave the site to the other.
            _refuse_last_admin(user, _admins().select_for_update(no_key=True))
        User.objects.filter(pk=user.pk).delete()


def unname_record(session: GameSession) -> None:
    """For a session that has just ended: its worker may remember a name that has since gone."""
    gone = (seat for seat in session.seats.all() if seat.name == DELETED_NAME)
    _unname_records({(session.pk, seat.index) for seat in gone})


def _admins() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_staff=True, is_active=True).order_by("pk")


def _refuse_last_admin(user: User, admins: QuerySet[User]) -> None:
    if list(admins) == [user]:
        message = _("You are the only admin. Make someone else a superuser first.")
        raise ValidationError(message, code="last_admin")


def _recorded(seats: QuerySet[Seat]) -> set[tuple[str, int]]:
    """The session and index of each seat that a record names."""
    return set(seats.filter(session__record__isnull=False).values_list("session", "index"))


def _unname_records(seats: set[tuple[str, int]]) -> None:
    for session_id, index in seats:
        records.rename(session_id, index, DELETED_NAME)
