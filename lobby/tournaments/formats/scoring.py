"""Points, tie-breaks and the order of the standings."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import permutations

from lobby.tournaments.formats.types import Event, Standing, Table

Scores = dict[int, float]
"""A number for each entry."""


def points_at(table: Table, table_size: int) -> tuple[float, ...]:
    """Return each seat's points, which are all 0 until the table has its places.

    An entry gets a point for each opponent that it beat, and half for each that it tied with. A
    short table is scaled up, so that winning at it is worth as much as at a full one.
    """
    points = dict.fromkeys(table.entries, 0.0)
    for entry, _opponent, share in _duels(table):
        points[entry] += share
    opponents = max(len(table.entries) - 1, 1)
    return tuple(each * points_for_a_win(table_size) / opponents for each in points.values())


def points_for_a_win(table_size: int) -> float:
    """Return the most that a table can give, which is also what a bye is worth."""
    return table_size - 1.0


def total_points(event: Event) -> Scores:
    return _tidy(_unrounded_points(event))


def buchholz(event: Event, points: Scores) -> Scores:
    """Add up the points of each entry's opponents."""
    scores = dict.fromkeys(event.entries, 0.0)
    for table in event.tables:
        for entry, opponent, _share in _duels(table):
            scores[entry] += points[opponent]
    return scores


def sonneborn_berger(event: Event, points: Scores) -> Scores:
    """Add up the points of those whom each entry beat, and half of those whom it tied with."""
    scores = dict.fromkeys(event.entries, 0.0)
    for table in event.tables:
        for entry, opponent, share in _duels(table):
            scores[entry] += share * points[opponent]
    return scores


def standings_by_points(
    event: Event, **tie_breaks: Callable[[Event, Scores], Scores]
) -> list[Standing]:
    """Order the entries by points, and then by each of the tie-breaks in turn."""
    unrounded = _unrounded_points(event)
    points = _tidy(unrounded)
    columns = {name: _tidy(measure(event, unrounded)) for name, measure in tie_breaks.items()}
    rows = {entry: {name: columns[name][entry] for name in columns} for entry in event.entries}
    merits = {entry: (points[entry], *row.values()) for entry, row in rows.items()}
    return [Standing(entry, place, points[entry], rows[entry]) for entry, place in ranked(merits)]


def ranked(merits: Mapping[int, Sequence[float]]) -> Iterator[tuple[int, int]]:
    """Yield each entry with its place, highest merit first. Equals keep the order they came in."""
    place, previous = 0, None
    in_order = sorted(merits, key=lambda entry: tuple(merits[entry]), reverse=True)
    for position, entry in enumerate(in_order, start=1):
        if merits[entry] != previous:
            place, previous = position, merits[entry]
        yield entry, place


def _unrounded_points(event: Event) -> Scores:
    points = dict.fromkeys(event.entries, 0.0)
    for table in event.tables:
        for entry, earned in zip(table.entries, points_at(table, event.table_size), strict=True):
            points[entry] += earned
    for entry in event.byes:
        points[entry] += points_for_a_win(event.table_size)
    return points


def _tidy(scores: Scores) -> Scores:
    """Round off the error in a sum of fractions such as thirds, so that equal sums are equal."""
    return {entry: round(score, 6) for entry, score in scores.items()}


def _duels(table: Table) -> Iterator[tuple[int, int, float]]:
    """Yield each entry at a scored table with each opponent, and 1, 0.5 or 0 for how it did."""
    if table.places is None:
        return
    results = zip(table.entries, table.places, strict=True)
    for (entry, place), (opponent, their_place) in permutations(results, 2):
        if place is None:
            yield entry, opponent, 0.0
        elif their_place is None or place < their_place:
            yield entry, opponent, 1.0
        else:
            yield entry, opponent, 0.5 if place == their_place else 0.0
