"""Times the history page on a site with 100,000 finished sessions, in a database of its own.

Run it from the project's folder: `python -m benchmarks.history`.
"""

import os
import statistics
import tempfile
import time
from typing import Any

import django
from django.apps import apps
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

SESSIONS = 100_000
CASUAL_EVERY = 2000
REPEATS = 15


def fill(regular: Any, casual: Any) -> None:
    """The regular sat at every table, and the casual player at few."""
    session_model = apps.get_model("gameservers", "GameSession")
    seat_model = apps.get_model("gameservers", "Seat")
    ended = {"status": "finished", "ended_at": timezone.now(), "outcome": {"ranks": [1, 2]}}
    sessions = session_model.objects.bulk_create(
        session_model(id=f"{number:016}", game="dice", turn_seconds=60, **ended)
        for number in range(SESSIONS)
    )
    seat_model.objects.bulk_create(
        seat_model(session_id=session.id, index=index, user_id=user_id, name="Player")
        for number, session in enumerate(sessions)
        for index, user_id in enumerate((regular.pk, None if number % CASUAL_EVERY else casual.pk))
    )


def measure(label: str, user: Any, query: str = "") -> None:
    client = Client(headers={"host": "localhost"})
    client.force_login(user)
    seconds = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        status = client.get(f"/history/{query}").status_code
        seconds.append(time.perf_counter() - start)
        if status != 200:
            raise SystemExit(f"The page answered {status}.")
    print(f"{label}: {statistics.median(seconds) * 1000:.0f} ms")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings",
            PARLOUR_DATA_DIR=folder,
            PARLOUR_ENV_FILE=os.devnull,
        )
        django.setup()
        call_command("migrate", verbosity=0)
        users: Any = apps.get_model("accounts", "User").objects
        regular, casual = users.create_guest("Regular"), users.create_guest("Casual")
        fill(regular, casual)
        measure("50 games, first page", casual)
        measure("100,000 games, first page", regular)
        measure("100,000 games, last page", regular, "?before=41")
        measure("100,000 games, a filter that matches none", regular, "?game=connect_four")


if __name__ == "__main__":
    main()
