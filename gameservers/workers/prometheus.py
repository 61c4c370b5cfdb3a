"""The whole site's metrics, whichever worker is asked.

Each worker gets its own time series. A sum over workers would fall when one died, and Prometheus
would read that as a counter reset.
"""

import asyncio
import time
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from django.db import Error
from django.db.models import Count, Q
from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from gameservers.models import UNDER_WAY, GameSession, Worker
from gameservers.threads import in_thread
from gameservers.workers import metrics
from gameservers.workers.heartbeat import HEARTBEAT_TIMEOUT_SECONDS

# This is well below Prometheus's own time-out of 10 s, so a scrape can still report an outage.
DATABASE_TIMEOUT_SECONDS = 3

Readings = dict[str, dict[str, Any]]
"""By worker id."""


class Report(Collector):
    def __init__(self, families: list[Metric]) -> None:
        self._families = families

    def collect(self) -> list[Metric]:
        return self._families


async def report(worker_id: str) -> bytes:
    """Return the metrics in Prometheus's text format.

    Without the database, only this worker's are known.
    """
    try:
        async with asyncio.timeout(DATABASE_TIMEOUT_SECONDS):
            workers, sessions = await in_thread(_stored)
        is_up = True
    except (Error, TimeoutError):
        workers, sessions, is_up = {}, [], False
    workers.setdefault(worker_id, metrics.readings())
    up = GaugeMetricFamily("parlour_database_up", "Whether this scrape could read it.", int(is_up))
    registry = CollectorRegistry()
    registry.register(Report([up, *sessions, *_of_workers(workers)]))
    return generate_latest(registry)


def _stored() -> tuple[Readings, list[Metric]]:
    alive = Worker.objects.filter(beat_at__gt=time.time() - HEARTBEAT_TIMEOUT_SECONDS)
    workers = {key: found for key, found in alive.values_list("pk", "readings") if found}
    return workers, list(_of_sessions())


def _of_sessions() -> Iterator[Metric]:
    groups = (
        GameSession.objects.filter(status__in=UNDER_WAY)
        .order_by()
        .values_list("game", "status")
        .annotate(count=Count("pk"), failed=Count("pk", filter=~Q(failure="")))
    )
    sessions = GaugeMetricFamily(
        "parlour_sessions", "Sessions that are open or being played.", labels=["game", "status"]
    )
    for game, status, count, _ in groups:
        sessions.add_metric([game, status], count)
    yield sessions
    failed = sum(group[-1] for group in groups)
    yield GaugeMetricFamily("parlour_sessions_set_aside", "Sessions whose rules failed.", failed)


def _of_workers(workers: Readings) -> Iterator[Metric]:
    info = GaugeMetricFamily(
        "parlour_worker_info", "1 for each live worker.", labels=["worker", "machine", "pid"]
    )
    cpu = CounterMetricFamily("parlour_cpu_seconds", "CPU time, without bots'.", labels=["worker"])
    sockets = GaugeMetricFamily("parlour_sockets", "Open sockets.", labels=["worker", "path"])
    for worker, found in workers.items():
        info.add_metric([worker, found["machine"], str(found["pid"])], 1)
        cpu.add_metric([worker], found["cpu_seconds"])
        for path, count in found["sockets"].items():
            sockets.add_metric([worker, path], count)
    yield from (info, cpu, sockets)
    for meter in (family for each in metrics.HISTOGRAMS for family in each.describe()):
        family = HistogramMetricFamily(
            f"parlour_{meter.name}", meter.documentation, labels=["worker"]
        )
        for worker, found in workers.items():
            # During a rolling upgrade, another worker may measure other things.
            if one := found["histograms"].get(meter.name):
                bounds = [*map(floatToGoString, one["bounds"]), "+Inf"]
                buckets = list(zip(bounds, accumulate(one["counts"]), strict=True))
                family.add_metric([worker], buckets, one["total"])
        yield family
