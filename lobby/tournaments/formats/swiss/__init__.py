"""A set number of rounds, in each of which entries meet others with a score close to theirs."""

from lobby.tournaments.formats.scoring import buchholz, sonneborn_berger, standings_by_points
from lobby.tournaments.formats.swiss.field import Field
from lobby.tournaments.formats.swiss.groups import group_round
from lobby.tournaments.formats.swiss.lookahead import avoid_dead_end
from lobby.tournaments.formats.swiss.pairs import pair_round
from lobby.tournaments.formats.tables import seat
from lobby.tournaments.formats.types import Ending, Event, Round, Standing

FEWEST_USUAL_ROUNDS = 3


class Swiss:
    def round_count(self, event: Event) -> int:
        if event.planned_rounds is not None:
            return event.planned_rounds
        if event.table_size == 2 and len(event.entries) <= 2:
            return 1
        # It takes as many rounds as a knockout has to leave one entry that has won them all.
        return max((len(event.entries) - 1).bit_length(), FEWEST_USUAL_ROUNDS)

    def pair(self, event: Event) -> Round | Ending:
        rounds_left = self.round_count(event) - len(event.rounds)
        if rounds_left <= 0:
            return Ending.COMPLETE
        if len(event.active) < event.min_table_size:
            return Ending.TOO_FEW_LEFT
        field = Field(event)
        closest = pair_round(field) if event.table_size == 2 else group_round(field)
        if closest is None:
            return Ending.NO_PAIRING
        chosen = avoid_dead_end(closest, field, rounds_left)
        rank = {entry: index for index, entry in enumerate(field.ranked)}.__getitem__
        tables = sorted(chosen.tables, key=lambda table: sorted(map(rank, table.entries)))
        if event.table_size == 2:
            return Round(tuple(tables), chosen.byes)
        lowest_first = [sorted(table.entries, key=rank, reverse=True) for table in tables]
        return Round(seat(lowest_first, event), chosen.byes)

    def standings(self, event: Event) -> list[Standing]:
        return standings_by_points(event, buchholz=buchholz, sonneborn_berger=sonneborn_berger)
