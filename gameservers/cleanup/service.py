"""Runs a clean-up. The server, the command and the admin all call this module."""

import logging
import math
import time
from typing import Any, NamedTuple

from django.db import Error

from gameservers.cleanup import expiry, purges
from gameservers.signals import cleanup_running

logger = logging.getLogger(__name__)

# The time for each kind of purge, inside a server or a request. The next run continues the work.
MAX_PURGE_SECONDS = 1.0


class Summary(NamedTuple):
    expired: list[expiry.Expired]
    purged: dict[str, int]
    """The number of purged rows by label. Kinds with none are left out."""

    def lines(self) -> list[str]:
        ended = [f"{found.session}: {found.why}" for found in self.expired]
        return [*ended, *(f"{label}: {count}" for label, count in self.purged.items())]


def preview() -> Summary:
    """What `run` would do now. It changes nothing."""
    counts = {purge.label: count for purge in _purges() if (count := purge.rows.count())}
    return Summary(expiry.find(), counts)


def run(seconds_per_purge: float = math.inf) -> Summary:
    """End what has expired and purge what is due. Returns what this run did itself."""
    ended = [done for found in expiry.find() if (done := expiry.expire(found.session.pk))]
    counts = {purge.label: purge.run(time.monotonic() + seconds_per_purge) for purge in _purges()}
    return Summary(ended, {label: count for label, count in counts.items() if count})


def run_briefly() -> None:
    """Clean up as a server's periodic task. What does not fit is left for the next run."""
    try:
        for line in run(MAX_PURGE_SECONDS).lines():
            logger.info("Cleaned up. %s", line)
    except Error as error:
        logger.warning("Clean-up waits for the database: %s", error)


def _purges() -> list[purges.Purge]:
    answers: list[tuple[Any, Any]] = cleanup_running.send(None)
    return [*purges.game_purges(), *(purge for _, answer in answers for purge in answer)]
