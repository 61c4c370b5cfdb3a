"""Rate limits, counted in the database so that every process sees the same count."""

import hashlib
import math
from datetime import timedelta

from django.conf import settings
from django.db.models import F
from django.utils import timezone
from django.utils.translation import ngettext

from accounts.models import Counter
from accounts.refusal import Refusal


class Throttled(Refusal):
    """A rate limit was reached, and lifts in `wait` seconds."""

    def __init__(self, wait: int) -> None:
        minutes = math.ceil(wait / 60)
        message = ngettext(
            "Too many attempts. Try again in %(minutes)d minute.",
            "Too many attempts. Try again in %(minutes)d minutes.",
            minutes,
        )
        super().__init__("rate_limited", message % {"minutes": minutes}, 429, retry_after=wait)


def check(bucket: str, key: str, limit: int, seconds: int, cost: int = 1) -> None:
    """Count one event, or raise Throttled if `limit` have happened within `seconds` of the first.

    An event counts `cost` times. A refusal is not counted and does not prolong the wait. Call this
    outside any transaction that may roll back, or the count is rolled back with it.
    """
    if not settings.PARLOUR_RATE_LIMITS:
        return
    row = _row_key(bucket, key)
    while True:
        now = timezone.now()
        # Testing and counting in one statement is what keeps racing processes within the limit.
        with_room = Counter.objects.filter(key=row, expires__gt=now, count__lt=limit)
        if with_room.update(count=F("count") + cost):
            return
        Counter.objects.filter(expires__lte=now).delete()
        counter, _created = Counter.objects.get_or_create(
            key=row, defaults={"expires": now + timedelta(seconds=seconds)}
        )
        if counter.count >= limit:
            raise Throttled(max(1, math.ceil((counter.expires - now).total_seconds())))


def is_first(bucket: str, key: str, seconds: int) -> bool:
    """Return whether this is the first such event in `seconds`.

    This works even with rate limits off.
    """
    now = timezone.now()
    Counter.objects.filter(expires__lte=now).delete()
    fields = {"count": 1, "expires": now + timedelta(seconds=seconds)}
    return Counter.objects.get_or_create(key=_row_key(bucket, key), defaults=fields)[1]


def refund(bucket: str, key: str) -> None:
    """Take back one counted event."""
    if settings.PARLOUR_RATE_LIMITS:
        Counter.objects.filter(key=_row_key(bucket, key), count__gt=0).update(count=F("count") - 1)


def reset(bucket: str, key: str) -> None:
    """Forget every counted event."""
    if settings.PARLOUR_RATE_LIMITS:
        Counter.objects.filter(key=_row_key(bucket, key)).delete()


def _row_key(bucket: str, key: str) -> str:
    # Hashed, so that any text of any length can be a key.
    return hashlib.sha256(f"{bucket}\n{key}".encode(errors="surrogatepass")).hexdigest()
