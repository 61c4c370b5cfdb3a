"""What the list of members costs as a club grows. It needs Django set up."""

import random
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.utils import timezone

from accounts.models import User, name_columns
from benchmarks.speed.lists import client_of, get

ONLINE = 100
PAGES = {
    "First page": "/members/",
    "Late page": "/members/?after=Ra",
    "Online now": "/members/?online=1",
    "Search that finds many": "/members/?name=an",
    "Search that finds one": "/members/?name=keeper",
    "`GET players/`": "/api/v1/players/",
}
SYLLABLES = ("an", "bo", "ca", "de", "el", "fi", "go", "ha", "ka", "lu", "mi", "ra", "ve", "zo")


class Club:
    """The first hundred members are online, and the rest were last seen days ago."""

    def __init__(self) -> None:
        self._client = client_of(User.objects.create_user("Keeper"))
        self._chance = random.Random(0)

    def grow_to(self, count: int) -> None:
        User.objects.bulk_create(map(self._member, range(User.objects.count(), count)))

    def readings(self) -> dict[str, Callable[[], object]]:
        return {label: partial(get, self._client, path) for label, path in PAGES.items()}

    def _member(self, number: int) -> User:
        name = f"{''.join(self._chance.choices(SYLLABLES, k=3)).title()} {number}"
        away = timedelta(days=0 if number < ONLINE else self._chance.randrange(1, 300))
        return User(name=name, **name_columns(name), last_seen=timezone.now() - away)
