"""What this process has measured. Its heartbeat stores the readings, for any worker to report."""

import os
import platform
import time
from collections import Counter
from itertools import pairwise
from typing import Any

from prometheus_client import Histogram

SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
SIZES = (1, 2, 5, 10, 20, 50, 100, 200, 500)


def histogram(name: str, meaning: str, buckets: tuple[float, ...] = SECONDS) -> Histogram:
    return Histogram(name, meaning, buckets=buckets, registry=None)


move_seconds = histogram("move_seconds", "From taking up a move to sending its frames.")
commit_seconds = histogram("commit_seconds", "One group commit, whether or not it succeeded.")
commit_size = histogram("commit_size", "Changes in one group commit.", SIZES)
scheduler_lag = histogram("scheduler_lag_seconds", "How late a sweep had read the deadlines.")
HISTOGRAMS = [move_seconds, commit_seconds, commit_size, scheduler_lag]

sockets: Counter[str] = Counter()
"""The number of open sockets, by path."""


def readings() -> dict[str, Any]:
    """Workers of other releases read this from the database, so its shape must not change."""
    return {
        "machine": platform.node(),
        "pid": os.getpid(),
        "cpu_seconds": time.process_time(),
        "sockets": dict(sockets),
        "histograms": {
            family.name: reading_of(each) for each in HISTOGRAMS for family in each.describe()
        },
    }


def reading_of(measured: Histogram) -> dict[str, Any]:
    """Return a histogram's upper bounds, the count within each bucket, and its sum."""
    (family,) = measured.collect()
    buckets = [sample for sample in family.samples if sample.name.endswith("_bucket")]
    running_counts = [0, *(bucket.value for bucket in buckets)]
    return {
        "bounds": [float(bucket.labels["le"]) for bucket in buckets[:-1]],
        "counts": [int(after - before) for before, after in pairwise(running_counts)],
        "total": next(sample.value for sample in family.samples if sample.name.endswith("_sum")),
    }
