"""Time zones, and how a deadline is written for its reader."""

from datetime import datetime
from functools import cache
from zoneinfo import available_timezones

from django.utils import dateformat, timezone
from django.utils.translation import pgettext

_known_zones = cache(available_timezones)


def is_known_zone(name: str) -> bool:
    return name in _known_zones()


def day_and_time(moment: datetime) -> str:
    """Write a moment in the current zone. Django's own format has the wrong case in Russian."""
    # Translators: A day and a time, in the letters of Django's `date` filter.
    return dateformat.format(timezone.localtime(moment), pgettext("date format", "M j, H:i"))


def day_time_and_zone(moment: datetime) -> str:
    """Also name the zone, for a text that is read away from the site."""
    return f"{day_and_time(moment)} {timezone.localtime(moment).tzname()}"
