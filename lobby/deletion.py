"""Deleting an account. It is closed at once, and a job then erases what it leaves behind.

Opponents keep their games, without the name.
"""

import time
from datetime import UTC, datetime
from typing import Any

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import credentials
from accounts.models import User, name_keys
from accounts.sanctions import Sanction
from gameservers import records
from gameservers.cleanup.purges import Purge
from gameservers.jobs import queue
from gameservers.models import GameServer, Seat
from gameservers.registry import server_keys
from lobby.luck.models import Luck
from lobby.models import ChatMessage
from lobby.ratings.models import RatingChange
from lobby.renaming import rename_seats
from lobby.withdrawal import withdraw

# No person's name has brackets, so nobody can pass for a deleted player.
DELETED_NAME = "[deleted]"

ERASE_ACCOUNT = "erase_account"
ERASE_NAME_FROM_RECORDS = "erase_name_from_records"
RECORDS_PER_BATCH = 100
BATCH_SECONDS = 2
# Each record takes the database's write lock, which moves and requests need in between.
REST_SECONDS = 0.01


def is_last_admin(user: User) -> bool:
    return list(_admins()) == [user]


def delete_account(user: User) -> None:
    """Settle the user's games, end their access and free their name. A repeat changes nothing."""
    _refuse_last_admin(user, _admins())
    with transaction.atomic():
        # First, since players are locked before any row.
        withdraw(user, "resigned")
        if user.is_superuser:
            # Locked, so that two admins cannot each leave the site to the other.
            _refuse_last_admin(user, _admins().select_for_update(no_key=True))
        if not _close(user):
            return
        credentials.revoke_all(user)
        rename_seats(user.pk, DELETED_NAME)
        _keep_bans(user)
        queue.enqueue(ERASE_ACCOUNT, user_id=user.pk)
        queue.enqueue(ERASE_NAME_FROM_RECORDS, user_id=user.pk)


@queue.handles(ERASE_ACCOUNT)
def erase_account(user_id: int) -> dict[str, Any] | None:
    if (user := User.objects.filter(pk=user_id).first()) is None:
        return None
    for server in GameServer.objects.filter(owner=user, revoked=False):
        server_keys.revoke(server)
    # These may be many, so they go in batches rather than in one transaction with the user.
    stop_at = time.monotonic() + BATCH_SECONDS
    for rows in (
        ChatMessage.objects.filter(author=user),
        Luck.objects.filter(user=user),
        RatingChange.objects.filter(user=user),
    ):
        Purge("", rows).run(stop_at)
        if rows.exists():
            return {"user_id": user_id}
    with transaction.atomic():
        # A request that was under way when the account closed may have seated them since.
        withdraw(user, "resigned")
        rename_seats(user_id, DELETED_NAME)
        user.delete()
    return None


@queue.handles(ERASE_NAME_FROM_RECORDS)
def erase_name_from_records(user_id: int, after: int = 0) -> dict[str, Any] | None:
    """Only records from 0.1.0 hold names. None is served, but they must not stay on disk."""
    seats = Seat.objects.filter(user_id=user_id, pk__gt=after, session__record__size=None)
    batch = list(seats.order_by("pk").values_list("pk", "session")[:RECORDS_PER_BATCH])
    for _seat_id, session_id in batch:
        records.upgrade(session_id)
        time.sleep(REST_SECONDS)
    return {"user_id": user_id, "after": batch[-1][0]} if len(batch) == RECORDS_PER_BATCH else None


def _close(user: User) -> bool:
    """Leave nothing to log in with or find the user by. Returns False on a repeat."""
    name = f"{DELETED_NAME} {user.pk}"
    closed = {"is_active": False, "is_staff": False, "is_superuser": False, "email": ""}
    still_open = User.objects.filter(pk=user.pk).exclude(name=name)
    return bool(
        still_open.update(name=name, **name_keys(name), password=make_password(None), **closed)
    )


def _keep_bans(user: User) -> None:
    """Deleting is no way out of a ban, which moves to an empty account that holds the name.

    That account passes for a guest of long ago, so clean-up takes it as soon as the ban is over.
    """
    bans = Sanction.objects.bans().filter(user=user)
    if bans.exists():
        long_ago = datetime(2000, 1, 1, tzinfo=UTC)
        holder = User(name=user.name, is_guest=True, is_active=False, last_seen=long_ago)
        holder.set_unusable_password()
        holder.save()
        bans.update(user=holder)


def _admins() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_staff=True, is_active=True).order_by("pk")


def _refuse_last_admin(user: User, admins: QuerySet[User]) -> None:
    if list(admins) == [user]:
        message = _("You are the only admin. Make someone else a superuser first.")
        raise ValidationError(message, code="last_admin")
