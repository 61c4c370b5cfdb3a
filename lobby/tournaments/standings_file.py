"""A tournament's standings as a CSV file."""

from collections.abc import Iterator

from django.http import HttpResponse
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from lobby import spreadsheets
from lobby.tournaments import overview
from lobby.tournaments.models import Tournament


def download(tournament: Tournament) -> HttpResponse:
    stem = slugify(tournament.name, allow_unicode=True) or "standings"
    return spreadsheets.download(f"{stem}-{tournament.pk}.csv", _rows(tournament))


def _rows(tournament: Tournament) -> Iterator[list[object]]:
    known = overview.read(tournament)
    standings = known.standings
    names = [_("Name"), _("Partner")][: tournament.entry_size]
    tie_breaks = [tie_break_heading(name) for name in standings[0].tie_breaks] if standings else []
    yield [pgettext("in standings", "Place"), *names, _("Points"), *tie_breaks, _("Status")]
    for line in standings:
        entry = known.entries[line.entry]
        players = [entrant.name for entrant in known.players[line.entry]]
        scores = [line.points, *line.tie_breaks.values()]
        yield [line.place, *players, *scores, entry.get_withdrawn_display()]


def tie_break_heading(tie_break: str) -> str:
    known = {"buchholz": _("Buchholz"), "sonneborn_berger": _("Sonneborn-Berger")}
    return known.get(tie_break, tie_break)
