"""The entries of a Swiss that are to be paired, and what the rounds so far allow them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import permutations

from lobby.tournaments.formats.scoring import total_points
from lobby.tournaments.formats.tables import table_sizes
from lobby.tournaments.formats.types import Event, Round, Table

SEAT_LIMIT = 2
"""The most by which an entry's first and second seats may differ."""


class Field:
    def __init__(self, event: Event) -> None:
        self.event = event
        self.points = total_points(event)
        self.seed = {entry: index for index, entry in enumerate(event.entries)}
        self.ranked = sorted(event.active, key=lambda entry: -self.points[entry])
        self.sizes = table_sizes(len(self.ranked), event)
        self.bye_count = len(self.ranked) - sum(self.sizes)
        self.byes: Counter[int] = Counter()
        self.meetings: dict[int, Counter[int]] = {entry: Counter() for entry in event.entries}
        # These two are kept only between two: 1 for each first seat and -1 for each second seat,
        # and the sum of those.
        self._seats: dict[int, list[int]] = {entry: [] for entry in event.entries}
        self.balance = dict.fromkeys(event.entries, 0)
        for each in event.rounds:
            self._record(each)
        self.next_for_a_bye = sorted(self.ranked, key=self._turn_for_a_bye)

    def may_meet(self, one: int, other: int) -> bool:
        """Say whether two have yet to meet, and are not both bound to have the same seat."""
        if other in self.meetings[one]:
            return False
        return abs(self.balance[one] + self.balance[other]) < 2 * SEAT_LIMIT

    def lean(self, entry: int) -> int:
        """Return how far an entry is due the second seat or, if this is negative, the first.

        Evening out its seats counts for more than changing from the seat that it had last.
        """
        seats = self._seats[entry]
        return 3 * self.balance[entry] + seats[-1] if seats else 0

    def table_for(self, one: int, other: int) -> Table:
        """Seat two. If both are as much due the same seat, the higher seed has it."""
        higher, lower = sorted((one, other), key=self.seed.__getitem__)
        if self.lean(higher) != self.lean(lower):
            higher_is_first = self.lean(higher) < self.lean(lower)
        elif self.lean(higher):
            higher_is_first = self.lean(higher) < 0
        else:
            higher_is_first = self.seed[higher] % 2 == 0
        return Table((higher, lower) if higher_is_first else (lower, higher))

    @contextmanager
    def supposing(self, played: Round) -> Iterator[None]:
        """Count a round's meetings, seats and byes for a while, as if it had been played."""
        self._record(played)
        try:
            yield
        finally:
            self._forget(played)

    def _turn_for_a_bye(self, entry: int) -> tuple[int, float, bool, int]:
        # Of two on the same points, one who has only just arrived would rather have a game.
        is_new = not self.meetings[entry]
        return self.byes[entry], self.points[entry], is_new, -self.seed[entry]

    def _record(self, played: Round) -> None:
        self.byes.update(played.byes)
        for table in played.tables:
            for entry, opponent in permutations(table.entries, 2):
                self.meetings[entry][opponent] += 1
            if self.event.table_size == 2:
                for entry, seat in zip(table.entries, (1, -1), strict=True):
                    self._seats[entry].append(seat)
                    self.balance[entry] += seat

    def _forget(self, played: Round) -> None:
        self.byes.subtract(played.byes)
        for table in played.tables:
            for entry, opponent in permutations(table.entries, 2):
                self.meetings[entry][opponent] -= 1
                if not self.meetings[entry][opponent]:
                    del self.meetings[entry][opponent]
            if self.event.table_size == 2:
                for entry in table.entries:
                    self.balance[entry] -= self._seats[entry].pop()
