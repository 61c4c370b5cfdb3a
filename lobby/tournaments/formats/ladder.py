"""A ladder has no rounds and no end. Its entries keep an order, which challenges change."""

from collections.abc import Container

from lobby.tournaments.formats.scoring import total_points
from lobby.tournaments.formats.types import Ending, Event, Places, Round, Standing

REACH = 3
"""How many places above itself an entry may challenge."""

Order = tuple[int, ...]
"""The entries that are on the ladder, from the top."""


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


def within_reach(order: Order, challenger: int) -> Order:
    own = order.index(challenger)
    return order[max(0, own - REACH) : own]


def challenger_wins(places: Places) -> bool:
    challenger, defender = places
    return challenger is not None and (defender is None or challenger < defender)


def climb(order: Order, winner: int, loser: int) -> Order:
    """Give the winner the loser's place, if that is higher. Those between move down by one."""
    if winner not in order or loser not in order:
        return order
    return _moved(order, winner, min(order.index(winner), order.index(loser)))


def climb_down(order: Order, entry: int, place: int) -> Order:
    """Put an entry back in the place that it came from, unless it is lower by now."""
    return _moved(order, entry, max(order.index(entry), place - 1)) if entry in order else order


def sink(order: Order, idle: Container[int]) -> Order:
    """Move each idle entry down by one place, as long as someone below it is not idle."""
    sunk = list(order)
    for upper in reversed(range(len(sunk) - 1)):
        if sunk[upper] in idle and sunk[upper + 1] not in idle:
            sunk[upper], sunk[upper + 1] = sunk[upper + 1], sunk[upper]
    return tuple(sunk)


def _moved(order: Order, entry: int, index: int) -> Order:
    others = [each for each in order if each != entry]
    return (*others[:index], entry, *others[index:])
