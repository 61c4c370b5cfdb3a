"""Whether the servers on one database are set up so that they can work together."""

import time

from django.conf import settings
from django.utils.crypto import salted_hmac

from gameservers.models import Worker

WITHOUT_REDIS = "alone"


def fingerprint() -> str:
    """What a worker stores with its heartbeat, and what all must have in common."""
    if not settings.REDIS_URL:
        return WITHOUT_REDIS
    return salted_hmac("workers", "", algorithm="sha256").hexdigest()[:16]


def conflict(theirs: str) -> str | None:
    """Why this server cannot work beside a worker with that setup, if it cannot."""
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
    """A row may be a killed server's, so only one that beats again within that time counts."""
    rows = Worker.objects.values_list("pk", "setup", "beat_at")
    conflicting = {pk: beat_at for pk, theirs, beat_at in rows if conflict(theirs)}
    began = time.time()
    while conflicting and time.time() < min(began, max(conflicting.values())) + timeout_seconds:
        time.sleep(0.1)
        for pk, theirs, beat_at in rows.filter(pk__in=conflicting):
            if beat_at != conflicting[pk]:
                return conflict(theirs)
    return None
