"""The best at each table go through to the next round, until one table is left.

Between two, the bracket is fixed by the seeds. Larger tables are dealt afresh for each round.
"""

from collections.abc import Collection, Sequence

from msgspec import Struct

from lobby.tournaments.formats.scoring import ranked, total_points
from lobby.tournaments.formats.tables import choose_byes, seat, snake, table_sizes
from lobby.tournaments.formats.types import Ending, Event, Round, Standing, Table

Line = tuple[int | None, ...]
"""The entries of one match. None is not yet known, or will stay empty."""


class Match(Struct, frozen=True):
    entries: Line
    """From the top of the bracket down, which need not be the order of the seats."""
    table: Table | None = None
    """None for a bye, and until the round has been paired."""
    through: tuple[int, ...] = ()
    """Who earned a place in the next round, or won the final. One who withdraws leaves it empty."""
    is_bye: bool = False


class Knockout:
    def round_count(self, event: Event) -> int:
        return len(bracket(event))

    def pair(self, event: Event) -> Round | Ending:
        rounds = bracket(event)
        if len(event.rounds) >= len(rounds):
            return Ending.COMPLETE if _final(rounds) else Ending.TOO_FEW_LEFT
        groups = [_known(match.entries) for match in rounds[len(event.rounds)]]
        if sum(map(len, groups)) < event.min_table_size:
            return Ending.TOO_FEW_LEFT
        byes = tuple(group[0] for group in groups if len(group) == 1)
        lower_seed_first = [_by_seed(group, event)[::-1] for group in groups if len(group) > 1]
        if event.table_size == 2:
            return Round(tuple(map(Table, lower_seed_first)), byes)
        return Round(seat(lower_seed_first, event), byes)

    def standings(self, event: Event) -> list[Standing]:
        rounds = bracket(event)
        rounds_survived = dict.fromkeys(event.entries, 0)
        still_in = set(event.active)
        for number, matches in enumerate(rounds[: len(event.rounds)], start=1):
            still_in = set()
            for match in matches:
                rounds_survived.update(dict.fromkeys(match.through, number))
                if match.table and match.table.places is None:
                    still_in.update(match.table.entries)
                still_in.update(set(match.through) - event.withdrawn)
        finalists = _finishing_order(final, event) if (final := _final(rounds)) else []
        in_final = {entry: len(finalists) - index for index, entry in enumerate(finalists)}
        merits = {
            entry: (in_final.get(entry, 0), rounds_survived[entry], entry in still_in)
            for entry in event.entries
        }
        points = total_points(event)
        return [Standing(entry, place, points[entry]) for entry, place in ranked(merits)]


def bracket(event: Event) -> list[list[Match]]:
    """Return the matches of every round from the top down, with the rounds still to come."""
    return _fixed_bracket(event) if event.table_size == 2 else _dealt_bracket(event)


def _fixed_bracket(event: Event) -> list[list[Match]]:
    rounds: list[list[Match]] = []
    slots = _first_slots(event.entries)
    while len(slots) > 1:
        index = len(rounds)
        present = _paired_in(event, index) or set(event.active)
        slots = [entry if entry in present else None for entry in slots]
        lines = zip(slots[::2], slots[1::2], strict=True)
        rounds.append([_match(line, 1, event, index) for line in lines])
        slots = [match.through[0] if match.through else None for match in rounds[-1]]
    return rounds


def _first_slots(entries: Sequence[int]) -> list[int | None]:
    """Lay out the seeds so that the best meet as late as can be, and face the empty slots."""
    seeds = [0]
    while len(seeds) < len(entries):
        last = 2 * len(seeds) - 1
        seeds = [each for seed in seeds for each in (seed, last - seed)]
    return [entries[seed] if seed < len(entries) else None for seed in seeds]


def _dealt_bracket(event: Event) -> list[list[Match]]:
    rounds: list[list[Match]] = []
    field: Line = event.active
    while lines := _lines(field, event, len(rounds)):
        quotas = _quotas([len(line) for line in lines], event)
        pairs = zip(lines, quotas, strict=True)
        matches = [_match(line, quota, event, len(rounds)) for line, quota in pairs]
        rounds.append(matches)
        if len(matches) == 1:
            break
        if all(match.is_bye or (match.table and match.table.places) for match in matches):
            through = {entry for match in matches for entry in match.through}
            field = _by_seed(through - event.withdrawn, event)
        else:
            field = (None,) * sum(quotas)
    return rounds


def _lines(field: Line, event: Event, index: int) -> list[Line]:
    """Return a round's byes and then its tables, as they were paired or as they would be."""
    if index < len(event.rounds):
        paired = event.rounds[index]
        tables = [_by_seed(table.entries, event) for table in paired.tables]
        return [*((entry,) for entry in paired.byes), *tables]
    # The short tables go to the top seeds, as the byes do.
    sizes = table_sizes(len(field), event)[::-1]
    if not sizes:
        return []
    bye_count = len(field) - sum(sizes)
    if None in field:
        return [(None,) * size for size in [1] * bye_count + sizes]
    byes = choose_byes(_known(field), bye_count, event)
    playing = [entry for entry in _known(field) if entry not in byes]
    return [*((entry,) for entry in byes), *snake(playing, sizes)]


def _quotas(sizes: Sequence[int], event: Event) -> list[int]:
    """Return how many go through from each match: half, or more if the next game needs them."""
    if len(sizes) == 1:
        return [1]
    for extra in range(event.table_size):
        quotas = [max(min(size // 2 + extra, size - 1), 1) for size in sizes]
        if sum(quotas) >= event.min_table_size:
            break
    return quotas


def _match(line: Line, quota: int, event: Event, index: int) -> Match:
    known = _known(line)
    if index >= len(event.rounds) or not known:
        return Match(line, is_bye=len(line) == 1 or (index == 0 and len(known) == 1))
    if len(known) == 1:
        return Match(line, through=known, is_bye=True)
    table = next(table for table in event.rounds[index].tables if known[0] in table.entries)
    best = _finishing_order(table, event)
    if went_on := _paired_in(event, index + 1):
        # A result may have been corrected since, which does not undo the next round.
        left = [entry for entry in best[:quota] if entry in event.withdrawn - went_on]
        best = [*(entry for entry in known if entry in went_on), *left]
    return Match(line, table, tuple(best[:quota]))


def _finishing_order(table: Table, event: Event) -> list[int]:
    """Return those who turned up, best first. A tie goes to the higher seed."""
    results = zip(table.entries, table.places or (), strict=False)
    places = {entry: place for entry, place in results if place is not None}
    return sorted(_by_seed(places, event), key=lambda entry: places[entry])


def _final(rounds: list[list[Match]]) -> Table | None:
    """Return the table of the final, once someone has won it."""
    if rounds and len(rounds[-1]) == 1 and rounds[-1][0].through:
        return rounds[-1][0].table
    return None


def _paired_in(event: Event, index: int) -> set[int]:
    """Return everyone with a table or a bye in a round, which is nobody until it is paired."""
    if index >= len(event.rounds):
        return set()
    paired = event.rounds[index]
    return {*paired.byes, *(entry for table in paired.tables for entry in table.entries)}


def _by_seed(entries: Collection[int], event: Event) -> tuple[int, ...]:
    return tuple(sorted(entries, key=event.entries.index))


def _known(line: Line) -> tuple[int, ...]:
    return tuple(entry for entry in line if entry is not None)
