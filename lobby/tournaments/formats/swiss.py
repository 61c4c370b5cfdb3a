"""A set number of rounds, in each of which entries meet others with a score close to theirs."""

from itertools import islice

from lobby.tournaments.formats.scoring import (
    buchholz,
    sonneborn_berger,
    standings_by_points,
    total_points,
)
from lobby.tournaments.formats.tables import choose_byes, seat, table_sizes
from lobby.tournaments.formats.types import Ending, Event, Round, Standing


class Swiss:
    def round_count(self, event: Event) -> int:
        if event.planned_rounds is not None:
            return event.planned_rounds
        field = max(len(event.entries), 2)
        return min(max((field - 1).bit_length(), 3), field - 1 + field % 2)

    def pair(self, event: Event) -> Round | Ending:
        if len(event.rounds) >= self.round_count(event):
            return Ending.COMPLETE
        if len(event.active) < event.min_table_size:
            return Ending.TOO_FEW_LEFT
        points = total_points(event)
        order = sorted(event.active, key=lambda entry: -points[entry])
        sizes = table_sizes(len(order), event)
        byes = choose_byes(reversed(order), len(order) - sum(sizes), event)
        playing = [entry for entry in order if entry not in byes]
        if event.table_size > 2:
            queue = iter(playing)
            return Round(seat([list(islice(queue, size)) for size in sizes], event), byes)
        import networkx

        met = {frozenset(table.entries) for table in event.tables}
        graph: networkx.Graph[int] = networkx.Graph()
        for index, one in enumerate(playing):
            for other in playing[index + 1 : index + 24]:
                if frozenset((one, other)) not in met:
                    graph.add_edge(
                        one, other, weight=-(int(2 * (points[one] - points[other])) ** 2)
                    )
        pairs = networkx.max_weight_matching(graph, maxcardinality=True)
        if len(pairs) < len(sizes):
            return Ending.NO_PAIRING
        return Round(seat(sorted(sorted(pair) for pair in pairs), event), byes)

    def standings(self, event: Event) -> list[Standing]:
        return standings_by_points(event, buchholz=buchholz, sonneborn_berger=sonneborn_berger)
