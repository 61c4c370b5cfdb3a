from functools import cache
from zoneinfo import available_timezones

_known_zones = cache(available_timezones)


def is_known_zone(name: str) -> bool:
    return name in _known_zones()
