"""What lists and sweeps cost as finished sessions pile up. It needs Django set up."""

import json
import statistics
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from frontend.models import Tab
from gameservers.cleanup import service
from gameservers.cleanup.notices import ExpiryNotices
from gameservers.live.deadlines import overdue_sessions
from gameservers.models import GameSession, Seat, Status
from gameservers.registry import external_sessions
from gameservers.sessions import outages
from gameservers.workers.heartbeat import Heartbeat

REPEATS = 15
RUNNING = 60
CASUAL_GAMES = 60
MAX_SESSIONS_PER_USER = 10
PAGES = {
    "Front page": "/",
    "A game's page": "/games/dice/",
    "My games": "/my-games/",
    "Tabs": "/tabs/",
    "`GET sessions/`": "/api/v1/sessions/",
    "`GET sessions/?mine=true`": "/api/v1/sessions/?mine=true",
    "History": "/history/",
    "History, last page": "/history/?before=161",
}
ADMIN_PAGES = {
    "Admin front page": "/admin/",
    "Admin sessions": "/admin/gameservers/gamesession/",
    "Admin sessions, finished": "/admin/gameservers/gamesession/?status=finished",
    "Admin sessions, playing": "/admin/gameservers/gamesession/?status=playing",
    "Admin users": "/admin/accounts/user/",
}


class Site:
    """The regular sat at every table, and the casual player at only the first few."""

    def __init__(self) -> None:
        self.regular = User.objects.create_guest("Regular")
        self.casual = User.objects.create_guest("Casual")
        self.admin = User.objects.create_superuser("Keeper")
        self.heartbeat = Heartbeat(outages.give_back_time)
        self.finished = 0
        self._began = timezone.now() - timedelta(days=7)
        self._store(
            [
                GameSession(game="dice", turn_seconds=60, public=True, status=status)
                for status in (Status.OPEN, Status.PLAYING) * (RUNNING // 2)
            ],
            casual_games=2,
        )

    @transaction.atomic
    def grow_to(self, count: int) -> None:
        numbers = range(self.finished, count)
        outcome = {"ranks": [1, 2], "reason": "target"}
        ended = {"status": Status.FINISHED, "outcome": outcome, "public": True}
        moments = (self._began + timedelta(seconds=number) for number in numbers)
        sessions = [
            GameSession(game="dice", turn_seconds=60, created_at=at, ended_at=at, **ended)
            for at in moments
        ]
        self._store(sessions, casual_games=CASUAL_GAMES - self.finished)
        keys = ("name", "spelling_key", "shape_key", "reading_key")
        User.objects.bulk_create(
            User(**dict.fromkeys(keys, f"guest{number}"), is_guest=True, last_seen=self._began)
            for number in numbers[::MAX_SESSIONS_PER_USER]
        )
        self.finished = count

    def readings(self) -> dict[str, Callable[[], object]]:
        self.heartbeat.beat()
        found: dict[str, Callable[[], object]] = {}
        for who, user in (("60 games", self.casual), ("every game", self.regular)):
            client = client_of(user)
            for label, path in PAGES.items():
                found[f"{label}, for a player of {who}"] = partial(get, client, path)
        client = client_of(self.admin)
        found |= {label: partial(get, client, path) for label, path in ADMIN_PAGES.items()}
        return found | {"The scheduler's sweep": self._sweep, "Clean-up": service.run}

    def _sweep(self) -> None:
        overdue_sessions(self.heartbeat)
        external_sessions.end_unreported()
        ExpiryNotices().send()

    def _store(self, sessions: list[GameSession], casual_games: int) -> None:
        GameSession.objects.bulk_create(sessions)
        Seat.objects.bulk_create(
            Seat(
                session_id=session.id,
                index=index,
                user_id=user_id,
                name="Player",
                is_current=not session.has_ended,
            )
            for number, session in enumerate(sessions)
            for index, user_id in enumerate(
                (self.regular.pk, self.casual.pk if number < casual_games else None)
            )
        )
        Tab.objects.bulk_create(Tab(user=self.regular, session_id=each.id) for each in sessions)


def count_queries(read: Callable[[], object]) -> int:
    # The first reading fills caches, and notes that the user was seen.
    read()
    with CaptureQueriesContext(connection) as queries:
        read()
    return len(queries)


def main(site: Any, *sizes: int) -> None:
    """Print, as JSON, each reading's queries and median time as a `Site` or a `Club` grows."""
    figures: dict[str, list[dict[str, float]]] = {}
    for size in sizes:
        site.grow_to(size)
        for label, read in site.readings().items():
            queries = count_queries(read)
            milliseconds = statistics.median(_milliseconds(read) for _ in range(REPEATS))
            figures.setdefault(label, []).append({"queries": queries, "ms": milliseconds})
    print(json.dumps(figures))


def _milliseconds(read: Callable[[], object]) -> float:
    start = time.perf_counter()
    read()
    return (time.perf_counter() - start) * 1000


def client_of(user: User) -> Client:
    client = Client(headers={"host": "localhost"})
    client.force_login(user)
    return client


def get(client: Client, path: str) -> None:
    if (status := client.get(path).status_code) != 200:
        raise RuntimeError(f"{path} answered {status}.")
