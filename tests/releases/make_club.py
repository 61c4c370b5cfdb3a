"""Adds a club's life to a release's site: slow games, notifications, a tournament and privacy."""

import json

from tests.support.clients import eventually
from tests.support.slow import DAY, SlowGame, move_once, notifications

MAKE_PRIVATE = """
from accounts.access import Access
from lobby.site.models import Identity
Identity(name="A club", welcome="Добро пожаловать!").save()
Access(private=True).save()
"""


def begin_slow_games(server, members):
    games = {
        game: SlowGame(server, *members, game=game, bank_seconds=DAY, **terms)
        for game, terms in {"reversi": {"rated": True}, "checkers": {}}.items()
    }
    for game in games.values():
        for player in (*members, members[0]):
            move_once(player, game.id)
    return {name: game.id for name, game in games.items()}


def begin_tournament(players):
    """A Swiss of slow games, in which one game of the first round has been resigned."""
    organiser, by_id = players[0], {player.id: player for player in players}
    terms = {"game": "connect_four", "options": {"rounds": 1}, "turn_seconds": DAY}
    made = organiser.post("tournaments/", name="Кубок клуба", format="swiss", rounds=2, **terms)
    path = f"tournaments/{made.raise_for_status().json()['id']}/"
    for player in players:
        player.post(f"{path}join/").raise_for_status()
    organiser.post(f"{path}start/").raise_for_status()

    def tables():
        return [table for each in organiser.get(path).json()["rounds"] for table in each["tables"]]

    resigned, running = eventually(tables)
    move_once(by_id[running["players"][0]], running["session"])
    socket = by_id[resigned["players"][0]].connect(resigned["session"])
    socket.send("resign")
    socket.reach(1)
    socket.close()
    eventually(lambda: organiser.get(path).json()["standings"][0]["points"])
    return path


def add_club(server, members, folder):
    """Afterwards the site is private, and only members can use it."""
    first = members[0]
    slow_games = begin_slow_games(server, members[:2])
    tournament = begin_tournament(members)
    shown = first.get(tournament).json()
    held = {
        "tokens": {member.id: member.token for member in members},
        "slow_games": slow_games,
        "tournament": tournament,
        "standings": shown["standings"],
        "rounds": shown["rounds"],
        "notifications": [
            {field: each[field] for field in ("id", "kind", "created_at")}
            for each in notifications(first)
        ],
        "push_key": first.get("push/key/").json()["key"],
    }
    server.shell(MAKE_PRIVATE)
    (folder / "club.json").write_text(json.dumps(held, indent=2) + "\n")
