"""Housekeeping that every worker repeats. An app registers its tasks in `AppConfig.ready`.

The scheduler starts a task in a database thread, and only after any outage has been repaired.
Work that must happen exactly once, or must survive a restart, is a job instead: see `jobs.queue`.
"""

from collections.abc import Callable
from typing import NamedTuple


class PeriodicTask(NamedTuple):
    function: Callable[[], None]
    interval_seconds: float


tasks: list[PeriodicTask] = []


def register(function: Callable[[], None], interval_seconds: float) -> None:
    tasks.append(PeriodicTask(function, interval_seconds))
