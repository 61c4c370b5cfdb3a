"""Finds the connected users who are no longer welcome.

It asks the database and needs no hint, so it does not matter which process made a ban.
"""

import asyncio
import contextlib
import itertools
import logging
from collections.abc import Awaitable, Callable, Mapping

from django.db import Error
from django.utils.translation import gettext as _

from accounts import sanctions
from gameservers.live import socket
from gameservers.threads import in_thread

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.5
# Bans are few. Finding closed accounts takes a look at everyone who is connected.
LOOKS_PER_ROLL_CALL = 10
USERS_PER_QUERY = 500


async def keep_watch(dismiss: Callable[[Mapping[int, str]], Awaitable[None]]) -> None:
    for look in itertools.count(1):
        await asyncio.sleep(LOOK_SECONDS)
        if here := socket.connected_users():
            try:
                # The scheduler reports a database that is away.
                with contextlib.suppress(Error):
                    await dismiss(await in_thread(_unwelcome, here, not look % LOOKS_PER_ROLL_CALL))
            except Exception:
                logger.exception("Looking for banned users failed.")


def _unwelcome(here: set[int], call_roll: bool) -> dict[int, str]:
    """Those who must go, and what to tell each."""
    gone = here.intersection(sanctions.Sanction.objects.bans().values_list("user", flat=True))
    if call_roll:
        users = list(here)
        for start in range(0, len(users), USERS_PER_QUERY):
            some = set(users[start : start + USERS_PER_QUERY])
            welcome = sanctions.welcome_users().filter(pk__in=some)
            gone |= some.difference(welcome.values_list("pk", flat=True))
    bans = {user_id: sanctions.ban_of(user_id) for user_id in gone}
    closed = _("This account has been closed.")
    return {user_id: ban.message if ban else closed for user_id, ban in bans.items()}
