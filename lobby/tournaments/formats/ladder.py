"""A ladder has no rounds and no end. Its entries keep an order, which challenges change."""

from lobby.tournaments.formats.scoring import total_points
from lobby.tournaments.formats.types import Ending, Event, Round, Standing


class Ladder:
    def round_count(self, event: Event) -> None:
        return None

    def pair(self, event: Event) -> Round | Ending:
        """Nobody is paired, since every game comes from a challenge."""
        return Ending.NO_PAIRING

    def standings(self, event: Event) -> list[Standing]:
        """The rungs alone decide the places. The withdrawn share the one below the bottom rung."""
        points, order = total_points(event), event.active
        gone = [entry for entry in event.entries if entry in event.withdrawn]
        return [
            Standing(entry, min(place, len(order) + 1), points[entry])
            for place, entry in enumerate([*order, *gone], start=1)
        ]
