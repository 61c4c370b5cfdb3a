"""Turns a tournament's rows into what its format works on, and stores the rounds that it pairs."""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter

from lobby.notifications.models import TournamentNews
from lobby.tournaments import news
from lobby.tournaments.formats import FORMATS, Event, Round, Standing, Table
from lobby.tournaments.models import Entry, Format, Pairing, Tournament


def event_of(tournament: Tournament) -> Event:
    entries = tournament.entries.listed().only("tournament", "withdrawn")
    pairings = tournament.pairings.only("tournament", "round", "entries", "places")
    return event_from(tournament, list(entries), pairings)


def event_from(tournament: Tournament, entries: list[Entry], pairings: Iterable[Pairing]) -> Event:
    """`event_of`, for a caller that has read the listed entries and the pairings, in order."""
    return Event(
        entries=tuple(entry.pk for entry in entries),
        withdrawn=frozenset(entry.pk for entry in entries if entry.withdrawn),
        rounds=tuple(_round(list(rows)) for _, rows in groupby(pairings, attrgetter("round"))),
        table_size=tournament.table_size // tournament.entry_size,
        min_table_size=tournament.min_table_size // tournament.entry_size,
        planned_rounds=tournament.planned_rounds,
        double=tournament.double,
    )


def standings_of(tournament: Tournament) -> list[Standing]:
    return FORMATS[tournament.format].standings(event_of(tournament))


def has_games_to_score(tournament: Tournament) -> bool:
    return tournament.pairings.exclude(state=Pairing.State.SCORED).exists()


def store(tournament: Tournament, paired: Round) -> None:
    """Store a whole round, as yet without its sessions. The caller has locked the tournament."""
    tournament.paired_round += 1
    tournament.next_round_at = None
    tables = [Pairing(entries=table.entries) for table in paired.tables]
    byes = [Pairing(entries=[entry], state=Pairing.State.SCORED) for entry in paired.byes]
    for number, pairing in enumerate(tables + byes, 1):
        pairing.tournament, pairing.number = tournament, number
        pairing.round = tournament.paired_round
    Pairing.objects.bulk_create(tables + byes)
    note_seated_rounds(tournament)
    # Nobody is kept waiting by a bye in a league whose games all begin at once.
    if not tournament.all_at_once:
        news.tell_entries(tournament, TournamentNews.BYE, paired.byes)


def note_seated_rounds(tournament: Tournament) -> None:
    """A round is only paired once the one before it is seated, so at most one is unfinished."""
    if tournament.format != Format.LADDER:
        is_seating = tournament.pairings.filter(state=Pairing.State.UNSEATED).exists()
        tournament.seated_round = tournament.paired_round - is_seating


def _round(pairings: list[Pairing]) -> Round:
    return Round(
        tables=tuple(
            Table(tuple(each.entries), each.places and tuple(each.places))
            for each in pairings
            if not each.is_bye
        ),
        byes=tuple(each.entries[0] for each in pairings if each.is_bye),
    )
