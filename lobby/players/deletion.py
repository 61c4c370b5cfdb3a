"""Deleting an account. It is closed at once, and a job then erases what it leaves behind.

Opponents keep their games, without the name.
"""

import time
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.db import transaction

from accounts import credentials, last_admin, names
from accounts.models import NEVER_SEEN, User, name_columns
from accounts.sanctions import Sanction
from accounts.sso.models import Link
from gameservers.cleanup.purges import Purge
from gameservers.jobs import queue
from gameservers.models import GameServer, Seat, TypedText
from gameservers.registry import server_keys
from gameservers.sessions import records
from lobby.chat.models import ChatMessage
from lobby.luck.models import Luck
from lobby.notifications.models import Notification
from lobby.players.renaming import rename_seats
from lobby.players.withdrawal import withdraw
from lobby.ratings.models import RatingChange
from lobby.tournaments.players import update_entrants

# No person's name has brackets, so nobody can pass for a deleted player.
DELETED_NAME = "[deleted]"

ERASE_ACCOUNT = "erase_account"
ERASE_NAME_FROM_RECORDS = "erase_name_from_records"
RECORDS_PER_BATCH = 100
BATCH_SECONDS = 2
# Each record takes the database's write lock, which moves and requests need in between.
SLEEP_BETWEEN_WRITES_SECONDS = 0.01


def delete_account(user: User) -> None:
    """Settle the user's games, end their access and free their name. A repeat changes nothing."""
    with transaction.atomic():
        # This comes first, because it locks the player, and players must be locked before any row.
        withdraw(user, "resigned")
        last_admin.refuse_last_admin(user)
        if not _close(user):
            return
        credentials.revoke_all(user)
        rename_seats(user.pk, DELETED_NAME)
        _keep_bans(user)
        Link.objects.filter(user=user).delete()
        _keep_admin_log(user)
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
        TypedText.objects.filter(user_id=user_id),
        Notification.objects.filter(user=user),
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
        update_entrants(user_id, loadout="")
        user.delete()
    return None


@queue.handles(ERASE_NAME_FROM_RECORDS)
def erase_name_from_records(user_id: int, after: int = 0) -> dict[str, Any] | None:
    """Remove a name from records of 0.1.0, the only ones that hold names. They are never served."""
    seats = Seat.objects.filter(user_id=user_id, pk__gt=after, session__record__size=None)
    batch = list(seats.order_by("pk").values_list("pk", "session")[:RECORDS_PER_BATCH])
    for _seat_id, session_id in batch:
        records.upgrade(session_id)
        time.sleep(SLEEP_BETWEEN_WRITES_SECONDS)
    return {"user_id": user_id, "after": batch[-1][0]} if len(batch) == RECORDS_PER_BATCH else None


def _close(user: User) -> bool:
    """Remove the user's name, address and password. Return False if that was already done."""
    name = f"{DELETED_NAME} {user.pk}"
    closed = {
        **dict.fromkeys(("is_active", "is_staff", "is_superuser"), False),
        **dict.fromkeys(("email", "verified_email"), ""),
    }
    still_open = User.objects.filter(pk=user.pk).exclude(name=name)
    return bool(
        still_open.update(name=name, **name_columns(name), password=make_password(None), **closed)
    )


def _keep_bans(user: User) -> None:
    """Move the user's bans to an empty account with their name, so that a ban cannot be escaped.

    That account looks like a long-absent guest, so clean-up deletes it once the ban is over. It
    takes over their single sign-on too, or they could come back by that.
    """
    bans = Sanction.objects.bans().filter(user=user)
    if bans.exists():
        holder = _empty_account(user.name, is_guest=True)
        bans.update(user=holder)
        Link.objects.filter(user=user).update(user=holder)


def _keep_admin_log(user: User) -> None:
    """Django's log needs a user for each entry, so they move to an empty account.

    Its name says who that was, and leaves the name itself free.
    """
    entries = LogEntry.objects.filter(user=user)
    if entries.exists():
        name = f"[deleted {user.pk}] {user.name}"[: names.MAX_LENGTH]
        entries.update(user=_empty_account(name, is_guest=False))


def _empty_account(name: str, *, is_guest: bool) -> User:
    account = User(name=name, is_guest=is_guest, is_active=False, last_seen=NEVER_SEEN)
    account.set_unusable_password()
    account.save()
    return account
