"""Pairing a Swiss round at tables of more than two: few repeat meetings first, then close scores.

No quick way is known to find the best grouping, so a first guess is improved by swapping entries.
"""

from collections.abc import Iterable, Sequence

from lobby.tournaments.formats.swiss.field import Field
from lobby.tournaments.formats.tables import snake
from lobby.tournaments.formats.types import Round, Table

# These bound the search, by counting its steps so that it has the same result on any machine.
MOST_SWAPS_WEIGHED = 150_000
MOST_STEPS_WITHOUT_GAIN = 200
CLOSING_PASSES = 3
NEARBY_ENTRIES = 32

REPEAT_COST = 100
"""What any repeat costs. It costs 1 more for each time that the two have met."""


def group_round(field: Field) -> Round:
    byes = tuple(field.next_for_a_bye[: field.bye_count])
    playing = [entry for entry in field.ranked if entry not in byes]
    if not field.event.rounds:
        return Round(tuple(map(Table, snake(playing, field.sizes))), byes)
    groups = _with_fewer_repeats(_Grouping(_first_guess(playing, field), field))
    groups = _with_closer_scores(_Grouping(groups, field), playing)
    return Round(tuple(Table(tuple(group)) for group in groups), byes)


class _Grouping:
    """Entries at tables, with running sums that tell at once what a swap would change."""

    def __init__(self, groups: Sequence[Sequence[int]], field: Field) -> None:
        self.field = field
        self.table_of: dict[int, int] = {}
        self._sizes = [len(group) for group in groups]
        self._points = [0.0] * len(groups)
        self._costs = {
            entry: {opponent: REPEAT_COST + times for opponent, times in met.items()}
            for entry, met in field.meetings.items()
        }
        # For each table, what each entry's repeats with those who are at it would cost.
        self._met = [dict.fromkeys(field.event.entries, 0) for _ in groups]
        for table, group in enumerate(groups):
            for entry in group:
                self.table_of[entry] = table
                self._count(entry, 1)

    def groups(self) -> list[list[int]]:
        groups: list[list[int]] = [[] for _ in self._sizes]
        for entry, table in self.table_of.items():
            groups[table].append(entry)
        return groups

    def repeating(self) -> list[int]:
        """Return those who have already met someone at their table."""
        return [entry for entry, table in self.table_of.items() if self._met[table][entry]]

    def best_swap(self, one: int, others: Iterable[int]) -> tuple[int, float, int, int] | None:
        """Return the changes in the cost of repeats and in the spread, and the two who swap."""
        here, costs = self.table_of[one], self._costs[one]
        met_here = self._met[here]
        best = None
        for other in others:
            there = self.table_of[other]
            if there == here:
                continue
            met_there = self._met[there]
            gained = met_there[one] + met_here[other] - 2 * costs.get(other, 0)
            repeats = gained - met_here[one] - met_there[other]
            if best is None or repeats <= best[0]:
                swap = (repeats, self._change_in_spread(one, other), one, other)
                if best is None or swap[:2] < best[:2]:
                    best = swap
        return best

    def swap(self, one: int, other: int) -> None:
        for entry, table in [(one, self.table_of[other]), (other, self.table_of[one])]:
            self._count(entry, -1)
            self.table_of[entry] = table
            self._count(entry, 1)

    def _change_in_spread(self, one: int, other: int) -> float:
        """The spread is the sum of the squares of how far each score is from its table's mean."""
        here, there = self.table_of[one], self.table_of[other]
        moved = self.field.points[other] - self.field.points[one]
        change = moved * (2 * self._points[there] - moved) / self._sizes[there]
        change -= moved * (2 * self._points[here] + moved) / self._sizes[here]
        return round(change, 6)

    def _count(self, entry: int, sign: int) -> None:
        table = self.table_of[entry]
        self._points[table] += sign * self.field.points[entry]
        met = self._met[table]
        for opponent, cost in self._costs[entry].items():
            met[opponent] += sign * cost


def _first_guess(ranked: Sequence[int], field: Field) -> list[list[int]]:
    """Fill each table in turn with the best placed of those who have met it least."""
    free = list(ranked)
    groups: list[list[int]] = []
    for size in field.sizes:
        groups.append([])
        met = dict.fromkeys(field.event.entries, 0)
        for _ in range(size):
            entry = min(free, key=met.__getitem__)
            free.remove(entry)
            groups[-1].append(entry)
            for opponent, times in field.meetings[entry].items():
                met[opponent] += times
    return groups


def _with_fewer_repeats(grouping: _Grouping) -> list[list[int]]:
    """Keep making the best swap for someone with a repeat, and return the best grouping seen.

    A swap is made even if it does harm, and the two then stay put for a few steps. This is a tabu
    search, which gets past groupings that no single swap improves.
    """
    best = grouping.groups()
    held_until = dict.fromkeys(grouping.table_of, 0)
    best_step = above_best = 0
    for step in range(1, MOST_SWAPS_WEIGHED // len(held_until)):
        repeating = grouping.repeating()
        if not repeating or step - best_step > MOST_STEPS_WITHOUT_GAIN:
            break
        # Taking them in rotation keeps the search from going round in a circle.
        one = repeating[step % len(repeating)]
        movable = (entry for entry, until in held_until.items() if until < step)
        if held_until[one] < step and (swap := grouping.best_swap(one, movable)):
            repeats, _spread, one, other = swap
            grouping.swap(one, other)
            held_until[one], held_until[other] = step + 1 + step % 3, step + 1
            above_best += repeats
            if above_best < 0:
                best, best_step, above_best = grouping.groups(), step, 0
    return best


def _with_closer_scores(grouping: _Grouping, ranked: Sequence[int]) -> list[list[int]]:
    """Swap entries that are near in the standings, if that is better and adds no repeat."""
    for _ in range(CLOSING_PASSES):
        for index, one in enumerate(ranked):
            swap = grouping.best_swap(one, ranked[index + 1 : index + 1 + NEARBY_ENTRIES])
            if swap and swap[:2] < (0, 0):
                grouping.swap(*swap[2:])
    return grouping.groups()
