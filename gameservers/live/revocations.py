"""Closes the sockets of banned or deleted users, and those whose login or token was revoked.

When the site becomes private, it also closes those of guests and visitors. It polls the
database, so it does not matter which process made the change.
"""

import asyncio
import contextlib
import itertools
import logging
from collections.abc import Mapping, Set
from datetime import datetime, timedelta

from django.db import Error
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import access, sanctions
from accounts.credentials import Credential
from gameservers.live import socket
from gameservers.threads import in_thread

logger = logging.getLogger(__name__)

CHECK_SECONDS = 0.5
# Bans are cheap to list. Finding closed accounts means looking up every connected user, so that is
# done less often.
CHECKS_PER_FULL_CHECK = 6
USERS_PER_QUERY = 500
# Checks overlap, because a revocation is timestamped before it is committed, and a socket may be
# connecting at that moment.
OVERLAP = timedelta(seconds=60)


async def keep_checking() -> None:
    looked_at = timezone.now()
    for look in itertools.count(1):
        await asyncio.sleep(CHECK_SECONDS)
        now = timezone.now()
        try:
            # The scheduler reports a database that is away.
            with contextlib.suppress(Error):
                is_full_check = not look % CHECKS_PER_FULL_CHECK
                if is_full_check:
                    await _dismiss_strangers()
                if here := socket.connected_users():
                    await dismiss_users(await in_thread(_users_to_dismiss, here, is_full_check))
                    await dismiss_credentials(await in_thread(_revoked, here, looked_at - OVERLAP))
                looked_at = now
        except Exception:
            logger.exception("Looking for banned users and revoked credentials failed.")


async def dismiss_users(reasons: Mapping[int, str]) -> None:
    """Close every socket of these users, telling each why."""
    for user_id, why in reasons.items():
        for open_socket in socket.sockets_of(user_id):
            await open_socket.dismiss("banned", why)


async def dismiss_credentials(credential_ids: Set[str]) -> None:
    for open_socket in socket.every_socket() if credential_ids else ():
        if open_socket.is_open and open_socket.credential in credential_ids:
            await open_socket.dismiss("logged_out", _("This login has ended. Log in again."))


async def _dismiss_strangers() -> None:
    anonymous = [each for each in socket.every_socket() if each.is_anonymous]
    if not anonymous:
        return
    if await in_thread(access.is_private):
        refusal = access.PrivateSite()
        for open_socket in anonymous:
            await open_socket.dismiss(refusal.code, refusal.message)


def _revoked(here: set[int], since: datetime) -> set[str]:
    lately = Credential.objects.filter(revoked_at__gte=since).values_list("pk", "user_id")
    return {credential_id for credential_id, user_id in lately if user_id in here}


def _users_to_dismiss(here: set[int], is_full_check: bool) -> dict[int, str]:
    """Return the connected users who may no longer play, each with the message to send them."""
    gone = here.intersection(sanctions.Sanction.objects.bans().values_list("user", flat=True))
    if is_full_check:
        users = list(here)
        for start in range(0, len(users), USERS_PER_QUERY):
            some = set(users[start : start + USERS_PER_QUERY])
            welcome = sanctions.users_who_may_play().filter(pk__in=some)
            gone |= some.difference(welcome.values_list("pk", flat=True))
    bans = {user_id: sanctions.ban_of(user_id) for user_id in gone}
    closed = _("This account has been closed.")
    if gone and access.is_private():
        closed = access.PrivateSite().message
    return {user_id: ban.message if ban else closed for user_id, ban in bans.items()}
