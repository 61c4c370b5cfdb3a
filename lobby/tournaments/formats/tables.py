"""Dividing a field among tables for more than two, and choosing the seats at each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import ceil

from lobby.tournaments.formats.types import Event, Table


def table_sizes(field: int, event: Event) -> list[int]:
    """Return the sizes, largest first, of the fewest tables that seat as many as can be seated."""
    count = min(ceil(field / event.table_size), field // event.min_table_size)
    if not count:
        return []
    size, larger = divmod(min(field, count * event.table_size), count)
    return [size + 1] * larger + [size] * (count - larger)


def choose_byes(candidates: Iterable[int], count: int, event: Event) -> tuple[int, ...]:
    """Return the first `count` candidates among those who have had the fewest byes."""
    byes = Counter(event.byes)
    return tuple(sorted(candidates, key=lambda entry: byes[entry])[:count])


def seat(groups: Iterable[Sequence[int]], event: Event) -> tuple[Table, ...]:
    """Make a table of each group. Those who have sat latest so far now sit earliest."""
    lateness: dict[int, float] = defaultdict(float)
    for table in event.tables:
        for position, entry in enumerate(table.entries):
            lateness[entry] += position - (len(table.entries) - 1) / 2
    return tuple(Table(tuple(sorted(group, key=lambda e: -lateness[e]))) for group in groups)
