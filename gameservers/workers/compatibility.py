"""Checks that the servers which share a database also share a Redis and a secret key."""

import time

from django.conf import settings
from django.utils.crypto import salted_hmac

from gameservers.models import Worker

WITHOUT_REDIS = "alone"


def fingerprint() -> str:
    """Return the value that a worker stores in its row. It must be the same for all workers."""
    if not settings.REDIS_URL:
        return WITHOUT_REDIS
    return salted_hmac("workers", "", algorithm="sha256").hexdigest()[:16]


def conflict(theirs: str) -> str | None:
    """Return why this server cannot work beside a worker with this fingerprint, if it cannot."""
    if not theirs:
        return None
    if WITHOUT_REDIS in (fingerprint(), theirs):
        lacking = "that one" if settings.REDIS_URL else "this one"
        return (
            f"Another Parlour is serving this database, and {lacking} has no REDIS_URL. "
            "Servers need the same Redis to tell each other of moves."
        )
    if theirs != fingerprint():
        return (
            "Another Parlour is serving this database with a different secret key, so neither "
            "would accept the other's sign-ins. Give them the same PARLOUR_SECRET_KEY."
        )
    return None


def conflict_at_start_up(timeout_seconds: float) -> str | None:
    """Return why this server must not start, if a conflicting one is running.

    A killed server leaves its row behind, so a row counts only if it beats again within the
    time-out.
    """
    rows = Worker.objects.values_list("pk", "setup", "beat_at")
    conflicting = {pk: beat_at for pk, theirs, beat_at in rows if conflict(theirs)}
    began = time.time()
    while conflicting and time.time() < min(began, max(conflicting.values())) + timeout_seconds:
        time.sleep(0.1)
        for pk, theirs, beat_at in rows.filter(pk__in=conflicting):
            if beat_at != conflicting[pk]:
                return conflict(theirs)
    return None
