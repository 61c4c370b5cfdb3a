"""Checks a finished Swiss for two against its sessions. It uses none of Parlour's own scoring."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

POINTS = {"won": 1.0, "drawn": 0.5, "lost": 0.0}

Json = dict[str, Any]


def faults(
    tournament: Json, sessions: Sequence[Json], told_of: Mapping[int, Sequence[str]]
) -> Iterator[str]:
    """`sessions` are all that the site holds, and `told_of` has each user's notified pairings."""
    tables = [table for each in tournament["rounds"] for table in each["tables"]]
    if Counter(table["session"] for table in tables) != Counter(each["id"] for each in sessions):
        yield "The sessions are not exactly those of the pairings."
        return
    if tournament["end_reason"] != "complete" or any(table["note"] for table in tables):
        yield "A round or a game was not played to its end."
        return
    for each in tournament["rounds"]:
        seated = [user for table in each["tables"] for user in table["players"]]
        if sorted(seated + each["byes"]) != sorted(told_of):
            yield f"Round {each['number']} does not have everyone once."
    if len({frozenset(table["players"]) for table in tables}) != len(tables):
        yield "Two players met twice."
    for user, told in told_of.items():
        own = [table for table in tables if user in table["players"]]
        if list(told) != [table["session"] for table in own]:
            yield f"User {user} was not told of each pairing once."
        if abs(sum(1 - 2 * table["players"].index(user) for table in own)) > 2:
            yield f"User {user} had one seat three times more than the other."
    yield from _faults_in_standings(tournament, sessions)


def _faults_in_standings(tournament: Json, sessions: Sequence[Json]) -> Iterator[str]:
    games: dict[int, list[tuple[int, float]]] = defaultdict(list)
    for session in sessions:
        users = [seat["user"] for seat in session["seats"]]
        for seat, result in enumerate(session["outcome"]["results"]):
            games[users[seat]].append((users[1 - seat], POINTS[result]))
    byes = Counter(user for each in tournament["rounds"] for user in each["byes"])
    points = {user: byes[user] + sum(score for _, score in own) for user, own in games.items()}
    merits = {
        user: (
            points[user],
            sum(points[opponent] for opponent, _ in own),
            sum(points[opponent] * score for opponent, score in own),
        )
        for user, own in games.items()
    }
    for line in tournament["standings"]:
        merit = merits[line["user"]["id"]]
        place = 1 + sum(other > merit for other in merits.values())
        shown = (line["place"], line["points"], line["buchholz"], line["sonneborn_berger"])
        if shown != (place, *merit):
            yield f"{line['user']['name']} has {shown}, and should have {(place, *merit)}."
