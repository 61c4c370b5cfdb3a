"""Runs tournaments: starts them, reads their results, pairs their rounds and seats them.

Every worker does this once a second, and keeps nothing between two runs. Each step is one
transaction under the tournament's lock, so any worker can take the next step after a kill, and two
that take the same step store it once.
"""

import logging
import time
from datetime import timedelta

from django.db import Error
from django.utils import timezone

from gameservers.workers import periodic
from lobby.tournaments import challenges, lifecycle, results, rounds, seating
from lobby.tournaments.formats import FORMATS, Ending
from lobby.tournaments.locking import locked
from lobby.tournaments.models import EndReason, Format, Pairing, Status, Tournament

logger = logging.getLogger(__name__)

CHECK_SECONDS = 1
RESULTS_PER_COMMIT = 10
# Between two steps, the database's write lock is left to moves and requests.
SLEEP_BETWEEN_STEPS_SECONDS = 0.005
# After an outage this long, the players of a live event cannot be expected to be still there.
MAX_LATENESS = timedelta(minutes=10)
RETRY_AFTER_FAULT = timedelta(minutes=1)


def run_due() -> None:
    """Take one step in each tournament that has one to take, in turn, until none has."""
    results.end_failed_games()
    blocked: set[int] = set()
    while due := _due() - blocked:
        for tournament in Tournament.objects.filter(pk__in=due).order_by("pk"):
            if not _try_step(tournament):
                blocked.add(tournament.pk)
            time.sleep(SLEEP_BETWEEN_STEPS_SECONDS)


def _due() -> set[int]:
    by_time = Tournament.objects.filter(due_at__lte=timezone.now()).values_list("pk")
    ended = Pairing.objects.filter(state=Pairing.State.ENDED).order_by().values_list("tournament")
    return {tournament_id for (tournament_id,) in by_time.union(ended)}


def _try_step(tournament: Tournament) -> bool:
    try:
        return _step(tournament)
    except Error:
        raise
    except Exception:
        # A fault in one tournament must not stop the others.
        logger.exception("Tournament %s could not go on.", tournament.pk)
        later = timezone.now() + RETRY_AFTER_FAULT
        Tournament.objects.filter(pk=tournament.pk).update(due_at=later)
        return False


def _step(tournament: Tournament) -> bool:
    """Do the next thing that is to be done. Return False if it has to wait."""
    if tournament.pairings.filter(state=Pairing.State.ENDED).exists():
        with locked(tournament.pk) as tournament:
            results.score_ended_games(tournament, RESULTS_PER_COMMIT)
        return True
    is_seating = tournament.seated_round < tournament.paired_round
    needs_new_games = is_seating or tournament.next_round_at or tournament.status == Status.OPEN
    if needs_new_games and not seating.can_start_games(tournament):
        return False
    if is_seating:
        seating.seat_some(tournament)
        return True
    with locked(tournament.pk) as tournament:
        is_time_to_pair = _act_on_deadline(tournament)
    if is_time_to_pair:
        _pair(tournament)
    return True


def _act_on_deadline(tournament: Tournament) -> bool:
    """Start it, hold it or set when it is next due. Return True if it is between two rounds."""
    now = timezone.now()
    is_due = tournament.due_at is not None and tournament.due_at <= now
    if not is_due or tournament.seated_round < tournament.paired_round:
        # Another worker has got here first.
        return False
    if tournament.has_ended:
        tournament.due_at = None
    elif tournament.on_hold:
        end = lifecycle.cancel if tournament.status == Status.OPEN else lifecycle.finish
        end(tournament, EndReason.NEVER_RESUMED)
    elif tournament.status == Status.OPEN:
        _start_on_time(tournament)
    elif tournament.format == Format.LADDER:
        challenges.act_on_deadlines(tournament)
    elif tournament.next_round_at and tournament.next_round_at > now:
        tournament.due_at = tournament.next_round_at
    elif _is_too_late(tournament):
        lifecycle.hold(tournament)
    elif _is_waiting_for_results(tournament):
        tournament.due_at = None
    else:
        return True
    return False


def _start_on_time(tournament: Tournament) -> None:
    if tournament.starts_at is None or tournament.starts_at > timezone.now():
        tournament.due_at = tournament.starts_at
    elif _is_too_late(tournament):
        lifecycle.hold(tournament)
    elif lifecycle.has_enough_entries(tournament):
        lifecycle.start(tournament)
    else:
        lifecycle.cancel(tournament, EndReason.TOO_FEW_ENTERED)


def _is_too_late(tournament: Tournament) -> bool:
    if tournament.is_slow or tournament.format == Format.LADDER:
        return False
    meant_for = (
        tournament.starts_at if tournament.status == Status.OPEN else tournament.next_round_at
    )
    return meant_for is not None and timezone.now() - meant_for > MAX_LATENESS


def _is_waiting_for_results(tournament: Tournament) -> bool:
    """In a league whose games all begin at once, only the end waits for them."""
    if tournament.all_at_once and tournament.paired_round < (tournament.planned_rounds or 0):
        return False
    return rounds.has_games_to_score(tournament)


def _pair(seen: Tournament) -> None:
    """Pair the next round, begin the break before it, or end the tournament if there is none."""
    corrections = seen.corrections.count()
    event = rounds.event_of(seen)
    if len(event.rounds) != seen.paired_round:
        # Another worker has paired it.
        return
    # This can take a while in a large field, so no lock is held.
    paired = FORMATS[seen.format].pair(event)
    standings = FORMATS[seen.format].standings(event) if isinstance(paired, Ending) else None
    with locked(seen.pk) as tournament:
        is_unchanged = (
            tournament.paired_round == seen.paired_round
            and tournament.next_round_at == seen.next_round_at
            and tournament.corrections.count() == corrections
        )
        if tournament.has_ended or not is_unchanged:
            return
        break_seconds = 0 if tournament.all_at_once else tournament.break_seconds
        if isinstance(paired, Ending) and rounds.has_games_to_score(tournament):
            # Too few are left in a league for more rounds, and its games so far are played out.
            tournament.planned_rounds = tournament.paired_round
        elif isinstance(paired, Ending):
            are_current = tournament.revision == seen.revision
            lifecycle.finish(tournament, paired, standings if are_current else None)
        elif tournament.next_round_at or (
            not break_seconds and seating.can_start_games(tournament)
        ):
            rounds.store(tournament, paired)
        else:
            # The round is paired again after the break, with whoever is then in.
            rest = timedelta(seconds=break_seconds)
            tournament.next_round_at = tournament.due_at = timezone.now() + rest


periodic.register(run_due, CHECK_SECONDS)
