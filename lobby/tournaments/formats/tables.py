"""Dividing a field among tables for more than two, and choosing the seats at each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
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


def snake(entries: Sequence[int], sizes: Sequence[int]) -> list[tuple[int, ...]]:
    """Deal the entries along the tables and back again, so that the tables are about as strong."""
    groups: list[list[int]] = [[] for _ in sizes]
    queue = iter(entries)
    for lap in range(max(sizes)):
        with_room = [group for group, size in zip(groups, sizes, strict=True) if size > lap]
        for group in reversed(with_room) if lap % 2 else with_room:
            group.append(next(queue))
    return [tuple(group) for group in groups]


def seat(groups: Iterable[Sequence[int]], event: Event) -> tuple[Table, ...]:
    """Make a table of each group, with each entry in a seat that it has seldom had.

    Beyond that, those who have sat latest so far sit earliest, and equals stay in order.
    """
    seats_had: dict[int, Counter[int]] = defaultdict(Counter)
    lateness: dict[int, float] = defaultdict(float)
    for table in event.tables:
        for position, entry in enumerate(table.entries):
            seats_had[entry][position] += 1
            lateness[entry] += position - (len(table.entries) - 1) / 2
    latest_first = (sorted(group, key=lambda entry: -lateness[entry]) for group in groups)
    return tuple(Table(_trade_seats(group, seats_had)) for group in latest_first)


def _trade_seats(order: list[int], seats_had: dict[int, Counter[int]]) -> tuple[int, ...]:
    """Let any two trade seats if they have had each other's less often than their own."""
    traded = True
    while traded:
        traded = False
        for here, there in combinations(range(len(order)), 2):
            one, other = seats_had[order[here]], seats_had[order[there]]
            if one[there] + other[here] < one[here] + other[there]:
                order[here], order[there] = order[there], order[here]
                traded = True
    return tuple(order)
