"""Sets up next week's event when this week's starts or is called off."""

from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.dispatch import receiver
from django.utils import timezone

from accounts import sanctions
from lobby.tournaments import organising, signals
from lobby.tournaments.models import EndReason, Tournament

WEEK = timedelta(days=7)
# A series that nobody comes to stops by itself.
MAX_EMPTY_WEEKS = 4
SETTINGS = (
    "name",
    "organiser",
    "game",
    "options",
    "turn_seconds",
    "bank_seconds",
    "rated",
    "table_size",
    "min_table_size",
    "teams",
    "format",
    "chosen_rounds",
    "double",
    "all_at_once",
    "break_seconds",
    "open_to",
    "fill_to",
    "bot_level",
    "repeats_weekly",
    "time_zone",
    "local_time",
)


@receiver([signals.tournament_held, signals.tournament_ended])
def set_up_next_if_missed(tournament: Tournament, **kwargs: Any) -> None:
    if tournament.started_at is None:
        set_up_next(tournament)


@receiver(signals.tournament_started)
def set_up_next(tournament: Tournament, **kwargs: Any) -> None:
    if _goes_on(tournament) and not Tournament.objects.filter(previous=tournament).exists():
        following = Tournament(**{name: getattr(tournament, name) for name in SETTINGS})
        following.previous, following.planned_rounds = tournament, tournament.chosen_rounds
        following.starts_at = following.due_at = next_start(tournament, timezone.now())
        organising.publish(following)


def next_start(tournament: Tournament, now: datetime) -> datetime:
    """Weeks are counted on the wall clock, and any that were missed altogether are skipped."""
    assert tournament.starts_at and tournament.local_time is not None
    zone = ZoneInfo(tournament.time_zone)
    start = datetime.combine(tournament.starts_at.astimezone(zone), tournament.local_time, zone)
    start += WEEK
    while start <= now:
        start += WEEK
    return start.astimezone(UTC)


def _goes_on(tournament: Tournament) -> bool:
    organiser = tournament.organiser
    if not tournament.repeats_weekly or organiser is None:
        return False
    may_organise = sanctions.may_play(organiser.pk) and organising.may_organise(organiser)
    return may_organise and not _is_deserted(tournament)


def _is_deserted(latest: Tournament) -> bool:
    week: Tournament | None = latest
    for _ in range(MAX_EMPTY_WEEKS):
        if week is None or week.end_reason != EndReason.TOO_FEW_ENTERED:
            return False
        week = week.previous
    return True
