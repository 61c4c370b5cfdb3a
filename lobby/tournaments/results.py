"""Reads each ended game's result into its pairing."""

from typing import Any

from django.db.models import F
from django.dispatch import receiver
from django.utils import timezone

from games.engine import Outcome
from games.engine.sides import seats_by_side
from gameservers.models import GameSession
from gameservers.sessions import store, transitions
from gameservers.sessions.absences import absent_seats
from gameservers.sessions.state import SessionState
from gameservers.signals import session_ended
from lobby.notifications.models import TournamentNews
from lobby.tournaments import news, rungs
from lobby.tournaments.formats import Places
from lobby.tournaments.models import Entry, Format, Pairing, Tournament, Withdrawal

ABSENCES_TO_WITHDRAW = 2
Note = Pairing.Note


@receiver(session_ended)
def note_ending(session: GameSession, **kwargs: Any) -> None:
    """This runs inside everyone's group commit, so it only marks the pairing for the director."""
    if session.tournament_id:
        playing = Pairing.objects.filter(session_id=session.id, state=Pairing.State.PLAYING)
        playing.update(state=Pairing.State.ENDED)


def end_failed_games() -> None:
    """End the games whose rules have raised, since a round cannot wait for a moderator."""

    def end(state: SessionState, now: float) -> SessionState | None:
        return transitions.end(state, now, reason="rules_failed") if state.failure else None

    failed = GameSession.objects.set_aside().filter(tournament_id__isnull=False)
    for session_id in failed.values_list("pk", flat=True):
        store.apply(session_id, end)


def score_ended_games(tournament: Tournament, limit: int | None = None) -> None:
    """The caller has locked the tournament."""
    pairings = list(tournament.pairings.filter(state=Pairing.State.ENDED)[:limit])
    sessions = GameSession.objects.prefetch_related("seats")
    by_id = sessions.in_bulk([pairing.session_id for pairing in pairings])
    for pairing in pairings:
        record(tournament, pairing, *_result_of(by_id.get(pairing.session_id), pairing))


def record(tournament: Tournament, pairing: Pairing, places: Places, note: str) -> None:
    """Store a pairing's places, or replace them. The caller has locked the tournament."""
    was_absent = _absent_entries(pairing)
    pairing.places, pairing.note, pairing.state = list(places), note, Pairing.State.SCORED
    pairing.save()
    if tournament.format == Format.LADDER:
        # Nobody is withdrawn from a ladder for being absent. They sink instead.
        rungs.apply_result(tournament, pairing)
        return
    absent = _absent_entries(pairing)
    if excused := was_absent - absent:
        Entry.objects.filter(pk__in=excused, absences__gt=0).update(absences=F("absences") - 1)
    if not tournament.has_ended:
        _count_absences(tournament, absent - was_absent)
        if not tournament.on_hold:
            tournament.due_at = timezone.now()


def ranked(places: Places) -> Places:
    """Renumber places from 1, so that each is one more than the number of entries ahead of it."""
    came = [place for place in places if place is not None]
    return tuple(None if own is None else 1 + sum(p < own for p in came) for own in places)


def _result_of(session: GameSession | None, pairing: Pairing) -> tuple[Places, str]:
    tie = (1,) * len(pairing.entries)
    if session is None:
        return tie, Note.STOPPED
    seats = session.seat_list
    outcome: Outcome | None = session.parsed_outcome
    by_seat = outcome.places if outcome else [1] * len(seats)
    if session.end_reason == "abandoned":
        absent, note = {seat.index for seat in seats if not seat.bot}, str(Note.ABANDONED)
    elif outcome or session.end_reason == "not_ready":
        absent = absent_seats(session)
        note = Note.NO_SHOW if absent else ""
    else:
        return tie, Note.RULES_FAILED if session.failure else Note.STOPPED
    places = tuple(
        min(by_seat[seat] for seat in side) if absent.isdisjoint(side) else None
        for side in seats_by_side(session.teams, len(seats))
    )
    return ranked(places), note


def _absent_entries(pairing: Pairing) -> set[int]:
    results = zip(pairing.entries, pairing.places or (), strict=False)
    return {entry_id for entry_id, place in results if place is None}


def _count_absences(tournament: Tournament, entry_ids: set[int]) -> None:
    for entry in Entry.objects.filter(pk__in=entry_ids):
        entry.absences += 1
        if entry.absences >= ABSENCES_TO_WITHDRAW and not entry.withdrawn:
            entry.withdrawn = Withdrawal.ABSENT
            news.tell_entries(tournament, TournamentNews.WITHDRAWN, [entry.pk])
        entry.save()
