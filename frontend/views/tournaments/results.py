"""Lays out a tournament's standings, pairings, cross table and bracket for its pages."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from django.core.paginator import Page, Paginator

from lobby.tournaments import corrections, overview
from lobby.tournaments.formats import Standing
from lobby.tournaments.formats.knockout import Match
from lobby.tournaments.models import Correction, Entrant, Entry, Format, Pairing, Status, Tournament
from lobby.tournaments.standings_file import tie_break_heading

ROWS_PER_PAGE = 40
MAX_LADDER_GAMES = 15
# The earlier rounds of a larger knockout are only among the pairings.
MAX_MATCHES_IN_A_COLUMN = 16
PODIUM_PLACES = 3


class Side(NamedTuple):
    """An entry, wherever it is shown."""

    players: Sequence[Entrant] = ()
    is_own: bool = False
    points: float | None = None
    has_won: bool = False


class Line(NamedTuple):
    standing: Standing
    entry: Entry
    side: Side


class Game(NamedTuple):
    pairing: Pairing
    sides: list[Side]
    can_be_corrected: bool

    @property
    def is_own(self) -> bool:
        return any(side.is_own for side in self.sides)


class Results:
    def __init__(
        self,
        tournament: Tournament,
        own_entry: int | None = None,
        page: str | None = None,
        round_number: str | None = None,
    ) -> None:
        """Without a `page` or a `round_number`, it shows the first page and the latest round."""
        self.tournament = tournament
        self._own = own_entry
        self._all = overview.cached(tournament)
        self._page = page
        self.round_numbers = range(1, tournament.seated_round + 1)
        self.round = self._chosen_round(round_number)

    @property
    def entry_count(self) -> int:
        return len(self._all.event.active)

    @cached_property
    def page(self) -> Page[Standing]:
        return Paginator(self._all.standings, ROWS_PER_PAGE).get_page(self._page)

    @cached_property
    def lines(self) -> list[Line]:
        """The viewer's own line is on every page."""
        own = [each for each in self._all.standings if each.entry == self._own]
        shown = [*self.page, *(each for each in own if each not in self.page)]
        return [self._line(each) for each in sorted(shown, key=lambda each: each.place)]

    @property
    def has_points(self) -> bool:
        is_by_points = self.tournament.format in (Format.SWISS, Format.ROUND_ROBIN)
        return is_by_points and self.tournament.started_at is not None

    @cached_property
    def is_knocked_out(self) -> bool:
        if self.tournament.format != Format.KNOCKOUT:
            return False
        matches = (match for matches in self._all.bracket for match in matches)
        played = [match for match in matches if match.table and match.table.places]
        return any(self._own in set(match.entries) - set(match.through) for match in played)

    @property
    def tie_breaks(self) -> list[str]:
        return [tie_break_heading(name) for each in self.page[:1] for name in each.tie_breaks]

    @cached_property
    def podium(self) -> list[Line]:
        has_places = any(pairing.places for pairing in self._all.pairings)
        if self.tournament.status != Status.FINISHED or not has_places:
            return []
        best = [each for each in self._all.standings if each.place <= PODIUM_PLACES]
        return [self._line(each) for each in best[: 2 * PODIUM_PLACES]]

    @cached_property
    def games(self) -> list[Game]:
        """The chosen round's tables that seat someone on this page, with the viewer's first."""
        if self.tournament.format == Format.LADDER:
            return [self._game(each) for each in self._all.pairings[: -MAX_LADDER_GAMES - 1 : -1]]
        on_page = {line.entry.pk for line in self.lines}
        pairings = [
            pairing
            for pairing in self._all.pairings
            if pairing.round == self.round and not on_page.isdisjoint(pairing.entries)
        ]
        pairings.sort(key=lambda pairing: self._own not in pairing.entries)
        return [self._game(pairing) for pairing in pairings]

    @cached_property
    def own_games(self) -> list[Game]:
        """Those that are being played."""
        return [self._game(pairing) for pairing in self._playing if self._own in pairing.entries]

    @property
    def games_playing(self) -> int:
        return len(self._playing)

    @cached_property
    def cross_table(self) -> list[tuple[Line, list[list[float | None] | None]]]:
        """Each line has a cell for each other: its points from their games, None while playing."""
        if self.tournament.format != Format.ROUND_ROBIN or not self._all.pairings:
            return []
        cells: dict[tuple[int, ...], list[float | None]] = {}
        for pairing in self._all.pairings:
            first, second = self._all.points_at(pairing) or (None, None)
            cells.setdefault(tuple(pairing.entries), []).append(first)
            cells.setdefault(tuple(reversed(pairing.entries)), []).append(second)
        order = [line.entry.pk for line in self.lines]
        return [
            (line, [None if other == own else cells.get((own, other), []) for other in order])
            for own, line in zip(order, self.lines, strict=True)
        ]

    @cached_property
    def bracket(self) -> list[tuple[int, list[list[Side]]]]:
        """Each round's number, with the sides of its matches."""
        if self.tournament.format != Format.KNOCKOUT or not self._all.pairings:
            return []
        return [
            (number, [self._sides_in(match) for match in matches])
            for number, matches in enumerate(self._all.bracket, 1)
            if len(matches) <= MAX_MATCHES_IN_A_COLUMN
        ]

    @property
    def corrections(self) -> list[tuple[Correction, Game]]:
        return [(each, self._game(each.pairing)) for each in reversed(self._all.corrections)]

    def side(self, entry_id: int | None, points: float | None = None, won: bool = False) -> Side:
        if entry_id is None:
            return Side()
        return Side(self._all.players.get(entry_id, ()), entry_id == self._own, points, won)

    @cached_property
    def _playing(self) -> list[Pairing]:
        return [each for each in self._all.pairings if each.state == Pairing.State.PLAYING]

    def _chosen_round(self, asked: str | None) -> int:
        by_text = {str(number): number for number in self.round_numbers}
        earliest_playing = self._playing[0].round if self._playing else None
        return by_text.get(asked or "") or earliest_playing or self.tournament.seated_round

    def _line(self, standing: Standing) -> Line:
        return Line(standing, self._all.entries[standing.entry], self.side(standing.entry))

    def _game(self, pairing: Pairing) -> Game:
        nothing = [None] * len(pairing.entries)
        places = pairing.places or nothing
        results = zip(pairing.entries, self._all.points_at(pairing) or nothing, places, strict=True)
        has_winner = sum(place == 1 for place in places) == 1
        sides = [
            self.side(entry_id, points, has_winner and place == 1)
            for entry_id, points, place in results
        ]
        return Game(pairing, sides, not corrections.why_final(self.tournament, pairing))

    def _sides_in(self, match: Match) -> list[Side]:
        entries = filter(None, match.entries) if match.is_bye else match.entries
        return [self.side(each, won=each in match.through) for each in entries]
