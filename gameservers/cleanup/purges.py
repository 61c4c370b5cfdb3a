"""Deletes old rows, in batches that leave the database free for moves."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _

from gameservers.models import UNDER_WAY, GameServer, GameSession, Status
from gameservers.registry.external_sessions import REPORT_TIMEOUT_SECONDS
from gameservers.workers.heartbeat import uptime

BATCH = 100
# Longer than SQLite's longest wait between two tries for the write lock.
SLEEP_BETWEEN_WRITES_SECONDS = 0.11


@dataclass(frozen=True)
class Purge:
    label: str
    rows: QuerySet[Any]
    dispose: Callable[[QuerySet[Any]], object] = QuerySet.delete
    """Deletes or changes one batch, so that it no longer matches `rows`."""

    def run(self, stop_at: float) -> int:
        """Purge until done or until `stop_at` on the monotonic clock. Return the number of rows."""
        gone = 0
        while ids := list(self.rows.order_by().values_list("pk", flat=True)[:BATCH]):
            with transaction.atomic():
                # Check again under a lock, because a guest may have returned or another run may
                # have got there first.
                still = self.rows.filter(pk__in=ids).order_by("pk").select_for_update(of=["self"])
                due = list(still.values_list("pk", flat=True))
                self.dispose(self.rows.model._base_manager.filter(pk__in=due))
            gone += len(due)
            if len(ids) < BATCH or time.monotonic() > stop_at:
                break
            time.sleep(SLEEP_BETWEEN_WRITES_SECONDS)
        return gone


def cutoff(kind: str) -> datetime | None:
    """Return the time before which this kind of row is purged, or None to keep it for ever."""
    days = settings.PARLOUR_KEEP_DAYS.get(kind)
    return timezone.now() - timedelta(days=days) if days else None


def game_purges() -> list[Purge]:
    purges = []
    if before := cutoff("unfinished"):
        resultless = GameSession.objects.filter(status__in=(Status.ABORTED, Status.EXPIRED))
        purges.append(Purge(_("Sessions without a result"), resultless.filter(ended_at__lt=before)))
    if before := cutoff("servers"):
        dead = _dead_servers(before)
        named = Exists(GameSession.objects.filter(server=OuterRef("pk")))
        purges.append(Purge(_("Dead servers"), dead.filter(~named)))
        # Deleting one of these would change its finished games, which say where they were played.
        kept = dead.filter(named, revoked=False)
        purges.append(Purge(_("Keys of dead servers that games still name"), kept, _revoke))
    return purges


def _dead_servers(before: datetime) -> QuerySet[GameServer]:
    servers: QuerySet[GameServer] = GameServer.objects.all()
    up = uptime()
    # After an outage of the lobby, servers first get time to send a heartbeat again.
    if up is None or up.until - up.since < REPORT_TIMEOUT_SECONDS:
        return servers.none()
    before -= timedelta(seconds=time.time() - up.until)
    busy = Exists(GameSession.objects.filter(server=OuterRef("pk"), status__in=UNDER_WAY))
    dated = servers.alias(last_heard=Coalesce("heard_at", "left_at", "created_at"))
    return dated.filter(~busy, last_heard__lt=before)


def _revoke(servers: QuerySet[GameServer]) -> None:
    servers.update(revoked=True)
