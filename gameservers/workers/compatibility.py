"""Whether the servers on one database are set up so that they can work together."""

import time

from django.conf import settings
from django.utils.crypto import salted_hmac

from gameservers.models import Worker

WITHOUT_REDIS = "alone"


def setup() -> str:
    """What a worker stores with its heartbeat, and what all must have in common."""
    if not settings.REDIS_URL:
        return WITHOUT_REDIS
    return salted_hmac("workers", "", algorithm="sha256").hexdigest()[:16]


def objection(theirs: str) -> str | None:
    """Why this server cannot work beside a worker with that setup, if it cannot."""
    if not theirs:
        return None
    if WITHOUT_REDIS in (setup(), theirs):
        lacking = "that one" if settings.REDIS_URL else "this one"
        return (
            f"Another Parlour is serving this database, and {lacking} has no REDIS_URL. "
            "Servers need the same Redis to tell each other of moves."
        )
    if theirs != setup():
        return (
            "Another Parlour is serving this database with a different secret key, so neither "
            "would accept the other's sign-ins. Give them the same PARLOUR_SECRET_KEY."
        )
    return None


def objection_to_joining(silence_seconds: float) -> str | None:
    """A row may be a killed server's, so only one that beats again within that time counts."""
    rows = Worker.objects.values_list("pk", "setup", "beat_at")
    unfit = {pk: beat_at for pk, theirs, beat_at in rows if objection(theirs)}
    began = time.time()
    while unfit and time.time() < min(began, max(unfit.values())) + silence_seconds:
        time.sleep(0.1)
        for pk, theirs, beat_at in rows.filter(pk__in=unfit):
            if beat_at != unfit[pk]:
                return objection(theirs)
    return None
