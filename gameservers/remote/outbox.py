"""Results wait here, on disk, until the lobby takes them."""

from datetime import timedelta
from typing import Any

from django.db.models import F
from django.utils import timezone

from gameservers.models import GameSession
from gameservers.remote.hosted import GAME_LOST
from gameservers.remote.lobby_client import LobbyClient, LobbyError
from gameservers.remote.models import Report
from gameservers.sessions import records
from gameservers.threads import in_thread
from gameservers.workers import bus

FILLED = "outbox"
"""The topic of the hint that there is a new result."""

# A result is retried only after a successful heartbeat, so an outage of the lobby uses up no
# attempts.
FAILURES_TO_DROP_RECORD = 30
FAILURES_TO_GIVE_UP = 60
BAD_BODY_STATUSES = (400, 413, 422)
# Long enough for a player who was away to resume and see how the game ended.
KEPT_FOR = timedelta(days=1)


def add(session: GameSession, **kwargs: Any) -> None:
    """Receives `session_ended`, so a session cannot end without its row."""
    Report.objects.create(session=session)
    bus.publish_on_commit(FILLED, session.id)


async def deliver(lobby: LobbyClient, server_id: str, retry: bool) -> list[str]:
    """Send the new results, and with `retry` also those that failed.

    Return lines for the operator.
    """
    news = []
    for report in await in_thread(_waiting):
        if report.failures and not retry:
            continue
        try:
            if note := await _send(lobby, server_id, report):
                news.append(note)
        except LobbyError as failure:
            if not (failure.is_refusal and report.failures >= FAILURES_TO_GIVE_UP):
                await in_thread(_count_failure, report)
                continue
            news.append(f"The lobby will not take the result of {report.pk}. {failure}")
        await in_thread(_settle, report)
    return news


def forget_settled() -> None:
    GameSession.objects.filter(report__settled_at__lt=timezone.now() - KEPT_FOR).delete()


async def _send(lobby: LobbyClient, server_id: str, report: Report) -> str | None:
    session = report.session
    result = {"session": session.id, "status": session.status, "outcome": session.outcome_json}
    if session.end_reason:
        result["reason"] = session.end_reason
    if session.end_reason == GAME_LOST:
        # The record here has a new seed, which is not the one that the game was played with.
        await lobby.report(server_id, result)
        return f"The lobby had placed {session.id} here, but this server's data no longer has it."
    try:
        record = await in_thread(records.load, session.id)
        await lobby.report(server_id, {**result, "record": record})
    except LobbyError as failure:
        if failure.status not in BAD_BODY_STATUSES and report.failures < FAILURES_TO_DROP_RECORD:
            raise
        await lobby.report(server_id, result)
        return f"The lobby took the result of {session.id} without its record. {failure}"
    return None


def _waiting() -> list[Report]:
    waiting = Report.objects.filter(settled_at=None).select_related("session")
    return list(waiting.defer("session__snapshot").order_by("failures", "session__ended_at"))


def _count_failure(report: Report) -> None:
    Report.objects.filter(pk=report.pk).update(failures=F("failures") + 1)


def _settle(report: Report) -> None:
    Report.objects.filter(pk=report.pk).update(settled_at=timezone.now())
