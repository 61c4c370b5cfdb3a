"""Everyone meets everyone, once or twice, by a schedule that needs no results."""

from lobby.tournaments.formats.scoring import sonneborn_berger, standings_by_points
from lobby.tournaments.formats.types import Ending, Event, Round, Standing, Table


class RoundRobin:
    def round_count(self, event: Event) -> int:
        return _cycle_length(len(event.entries)) * (2 if event.double else 1)

    def pair(self, event: Event) -> Round | Ending:
        if event.rounds and len(event.rounds) >= self.round_count(event):
            return Ending.COMPLETE
        active = set(event.active)
        if len(active) < 2:
            return Ending.TOO_FEW_LEFT
        cycle, turn = divmod(len(event.rounds), _cycle_length(len(event.entries)))
        tables: list[Table] = []
        byes: list[int] = []
        for fixture in _fixtures(event.entries, turn):
            present = tuple(entry for entry in fixture if entry in active)
            if len(present) == 2:
                tables.append(Table(present[::-1] if cycle else present))
            else:
                byes.extend(present)
        return Round(tuple(tables), tuple(byes))

    def standings(self, event: Event) -> list[Standing]:
        return standings_by_points(event, sonneborn_berger=sonneborn_berger)


def _cycle_length(field: int) -> int:
    if field < 2:
        return 0
    return field if field % 2 else field - 1


def _fixtures(entries: tuple[int, ...], turn: int) -> list[tuple[int | None, int | None]]:
    """Return who is due to meet in one round of a cycle, with the first seat first.

    An odd number of entries stand in a ring, and each has a turn to meet the one in the middle.
    That is the top seed or, in an odd field, nobody. The rest meet whoever stands as far from the
    one whose turn it is, on the other side. Seats alternate with that distance, and so by round.
    """
    middle, ring = (None, entries[::-1]) if len(entries) % 2 else (entries[0], entries[:0:-1])
    fixtures: list[tuple[int | None, int | None]] = [
        (ring[turn], middle) if turn % 2 else (middle, ring[turn])
    ]
    for distance in range(1, len(ring) // 2 + 1):
        ahead, behind = ring[(turn + distance) % len(ring)], ring[turn - distance]
        fixtures.append((ahead, behind) if distance % 2 else (behind, ahead))
    return fixtures
