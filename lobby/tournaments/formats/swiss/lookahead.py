"""Keeping a small Swiss out of dead ends.

Six entries can play five rounds without a repeat, but not after just any first three. Results have
no bearing on who may meet, so whether a round leaves a way on can be known before it is played.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from lobby.tournaments.formats.swiss.field import Field
from lobby.tournaments.formats.types import Round, Table

LARGEST_FIELD = 24
MOST_STEPS = 20_000
"""The search gives up after this many steps, with the best that it has found."""


def avoid_dead_end(closest: Round, field: Field, rounds_left: int) -> Round:
    """Return `closest`, unless another round is found to allow more rounds without a repeat."""
    if len(field.ranked) > LARGEST_FIELD:
        return closest
    search = _Search(field)
    goal = min(rounds_left, search.most_rounds())
    best = closest
    with suppress(_OutOfStepsError):
        longest = search.run_from(closest, goal)
        if longest < goal:
            for other in sorted(search.rounds(), key=lambda each: _badness(each, field)):
                if (run := search.run_from(other, goal)) > longest:
                    best, longest = other, run
                if longest == goal:
                    break
    return best


def _badness(candidate: Round, field: Field) -> tuple[int, float, int]:
    """Rate a round by how high its byes go, by its gaps in score, and by its clashes over seats."""
    pairs = [pair for table in candidate.tables for pair in combinations(table.entries, 2)]
    return (
        sum(field.next_for_a_bye.index(entry) for entry in candidate.byes),
        sum((field.points[one] - field.points[other]) ** 2 for one, other in pairs),
        sum(field.lean(one) * field.lean(other) > 0 for one, other in pairs),
    )


class _OutOfStepsError(Exception):
    """The search has taken as long as it may."""


class _Search:
    def __init__(self, field: Field) -> None:
        self.field = field
        self.steps = 0

    def most_rounds(self) -> int:
        """Return a number of further rounds beyond which someone must run out of opponents."""
        field = self.field
        entries = set(field.ranked)
        strangers = [len(entries - field.meetings[entry].keys()) - 1 for entry in entries]
        if field.bye_count:
            return sum(strangers) // sum(size * (size - 1) for size in field.sizes)
        return min(strangers) // (min(field.sizes) - 1)

    def run_from(self, first: Round, goal: int) -> int:
        """Return how many rounds without a repeat, up to `goal`, can start with this one."""
        pairs = (pair for table in first.tables for pair in combinations(table.entries, 2))
        if not all(self.field.may_meet(*pair) for pair in pairs):
            return 0
        if goal <= 1:
            return 1
        longest = 1
        with self.field.supposing(first):
            for following in self.rounds():
                longest = max(longest, 1 + self.run_from(following, goal - 1))
                if longest == goal:
                    break
        return longest

    def rounds(self) -> Iterator[Round]:
        """Yield every next round that has fair byes and no repeat."""
        field = self.field
        entries = field.event.active
        fewest = sorted(field.byes[entry] for entry in entries)[: field.bye_count]
        for byes in combinations(entries, field.bye_count):
            self._step()
            if sorted(field.byes[entry] for entry in byes) == fewest:
                playing = [entry for entry in entries if entry not in byes]
                for tables in self._tables(playing, field.sizes):
                    yield Round(tables, byes)

    def _tables(self, free: Sequence[int], sizes: Sequence[int]) -> Iterator[tuple[Table, ...]]:
        if not free:
            yield ()
            return
        for size in sorted(set(sizes)):
            other_sizes = list(sizes)
            other_sizes.remove(size)
            for group in self._groups((free[0],), free[1:], size):
                between_two = self.field.event.table_size == 2
                table = self.field.table_for(*group) if between_two else Table(group)
                rest = [entry for entry in free if entry not in group]
                for tables in self._tables(rest, other_sizes):
                    yield (table, *tables)

    def _groups(
        self, group: tuple[int, ...], free: Sequence[int], size: int
    ) -> Iterator[tuple[int, ...]]:
        """Yield every way to fill up a group with entries that may all meet."""
        self._step()
        if len(group) == size:
            yield group
            return
        allowed = [entry for entry in free if self.field.may_meet(group[-1], entry)]
        for index, entry in enumerate(allowed):
            yield from self._groups((*group, entry), allowed[index + 1 :], size)

    def _step(self) -> None:
        self.steps += 1
        if self.steps > MOST_STEPS:
            raise _OutOfStepsError
