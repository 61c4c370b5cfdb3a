"""A tournament's standings as a CSV file."""

from collections.abc import Iterator

from django.http import HttpResponse
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from lobby import spreadsheets
from lobby.tournaments import rounds
from lobby.tournaments.formats import FORMATS
from lobby.tournaments.models import Tournament


def download(tournament: Tournament) -> HttpResponse:
    stem = slugify(tournament.name, allow_unicode=True) or "standings"
    return spreadsheets.download(f"{stem}-{tournament.pk}.csv", _rows(tournament))


def _rows(tournament: Tournament) -> Iterator[list[object]]:
    entries = list(tournament.entries.listed().prefetch_related("entrants"))
    standings = FORMATS[tournament.format].standings(
        rounds.event_from(tournament, entries, tournament.pairings.all())
    )
    names = [_("Name"), _("Partner")][: tournament.entry_size]
    tie_breaks = [_heading(name) for name in standings[0].tie_breaks] if standings else []
    yield [pgettext("in standings", "Place"), *names, _("Points"), *tie_breaks, _("Status")]
    by_id = {entry.pk: entry for entry in entries}
    for line in standings:
        entry = by_id[line.entry]
        players = [entrant.name for entrant in entry.entrants.all()]
        scores = [line.points, *line.tie_breaks.values()]
        yield [line.place, *players, *scores, entry.get_withdrawn_display()]


def _heading(tie_break: str) -> str:
    known = {"buchholz": _("Buchholz"), "sonneborn_berger": _("Sonneborn-Berger")}
    return known.get(tie_break, tie_break)
