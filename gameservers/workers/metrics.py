"""What this process has measured. Its heartbeat stores the readings, for any worker to report."""

import os
import platform
import time
from bisect import bisect_left
from collections import Counter
from typing import Any

SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
SIZES = (1, 2, 5, 10, 20, 50, 100, 200, 500)


class Histogram:
    """Fed by one thread, so it needs none of the locks that make prometheus-client's slow."""

    __slots__ = ("bounds", "counts", "meaning", "name", "total")

    def __init__(self, name: str, meaning: str, bounds: tuple[float, ...] = SECONDS) -> None:
        self.name, self.meaning, self.bounds = name, meaning, tuple(map(float, bounds))
        self.counts = [0] * (len(bounds) + 1)
        self.total = 0.0

    def observe(self, value: float) -> None:
        self.counts[bisect_left(self.bounds, value)] += 1
        self.total += value


move_seconds = Histogram("move_seconds", "From taking up a move to sending its frames.")
commit_seconds = Histogram("commit_seconds", "One group commit, whether or not it succeeded.")
commit_size = Histogram("commit_size", "Changes in one group commit.", SIZES)
scheduler_lag = Histogram("scheduler_lag_seconds", "How late a sweep had read the deadlines.")
HISTOGRAMS = (move_seconds, commit_seconds, commit_size, scheduler_lag)

sockets: Counter[str] = Counter()
"""Open sockets, by path."""


def readings() -> dict[str, Any]:
    return {
        "machine": platform.node(),
        "pid": os.getpid(),
        "cpu_seconds": time.process_time(),
        "sockets": dict(sockets),
        "histograms": {
            one.name: {"bounds": one.bounds, "counts": one.counts.copy(), "total": one.total}
            for one in HISTOGRAMS
        },
    }
