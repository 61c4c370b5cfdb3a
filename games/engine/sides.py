"""Who plays with whom, and whether bots can play.

A game declares these in its attributes `sides` and `bots`. An older plug-in may use those names for
something of its own, so only a value of one of the types here counts as a declaration.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from inspect import getattr_static
from typing import Any

import msgspec
from msgspec import Struct

TeamsBySeat = tuple[int, ...] | None
"""Each seat's team, numbered from 0. None means that every seat plays for itself."""


class Teams(Struct, frozen=True, forbid_unknown_fields=True):
    """`Teams(2)` deals the seats to two teams in turn, so that 0 and 2 play against 1 and 3.

    `Teams([0, 0, 1, 1])` names each seat's team, and fits only a table of that size. With `when`,
    it fits only a table whose options have those values.
    """

    teams: int | Sequence[int]
    when: dict[str, Any] = {}

    def fits(self, seats: int, options: Mapping[str, Any]) -> bool:
        has_size = isinstance(self.teams, int) or len(self.teams) == seats
        return has_size and all(options.get(name) == value for name, value in self.when.items())

    def by_seat(self, seats: int) -> tuple[int, ...]:
        if isinstance(self.teams, int):
            return tuple(seat % self.teams for seat in range(seats))
        return tuple(self.teams)


class Together(Teams, frozen=True):
    """Everyone is on one team, against the game."""

    teams: int | Sequence[int] = 1


class NoBots:
    """With `bots = NoBots()`, no bot takes a seat or stands in for a player."""


def sides_of(game: object) -> tuple[Teams, ...]:
    """What a game has declared, in the order in which it is tried."""
    declared = getattr_static(game, "sides", None)
    choices = declared if isinstance(declared, (tuple, list)) else [declared]
    made = (Together() if choice is Together else choice for choice in choices)
    return tuple(choice for choice in made if isinstance(choice, Teams))


def has_bots(game: object) -> bool:
    declared = getattr_static(game, "bots", None)
    return not (declared is NoBots or isinstance(declared, NoBots))


def teams_of(game: object, seats: int, options: Any) -> TeamsBySeat:
    """The teams at a table of this game. The options may be typed, or JSON values."""
    sides = sides_of(game)
    return teams_at(sides, seats, msgspec.to_builtins(options)) if sides else None


def teams_at(sides: Iterable[Teams], seats: int, options: Mapping[str, Any]) -> TeamsBySeat:
    """The teams of the first declaration that fits, unless nobody would have a partner."""
    teams = next((each.by_seat(seats) for each in sides if each.fits(seats, options)), ())
    return teams if len(set(teams)) < len(teams) else None


def usual_seats(min_seats: int, max_seats: int) -> int:
    """Two, or the nearest number that a game takes."""
    return max(min_seats, min(2, max_seats))


def count_sides(teams: TeamsBySeat, seats: int) -> int:
    """It is 1 where there are no opponents: alone, or with everyone against the game."""
    return len(set(teams)) if teams else seats


def seats_by_side(teams: TeamsBySeat, seats: int) -> list[list[int]]:
    """Each team's seats, in the order of the teams. Without teams, each seat is a side."""
    sides = teams or range(seats)
    return [[seat for seat in range(seats) if sides[seat] == side] for side in sorted(set(sides))]


def sides_objection(sides: Iterable[Teams], seats: range, options: Collection[str]) -> str | None:
    """Say what is wrong with a declaration, given the game's seat counts and options' names."""
    for each in sides:
        teams = each.teams
        if isinstance(teams, int):
            if not 1 <= teams <= max(seats):
                return f"sides: the number of teams must be from 1 to {max(seats)}, not {teams}."
        elif len(teams) not in seats:
            return f"sides: teams names {len(teams)} seats, and the game has no such table."
        elif set(teams) != set(range(len(set(teams)))):
            return "sides: teams must be numbered from 0, with no gaps."
        if unknown := [name for name in each.when if name not in options]:
            return f"sides: when names {unknown[0]!r:.60}, which is not an option of the game."
    return None
