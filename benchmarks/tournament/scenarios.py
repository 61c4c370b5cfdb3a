"""A Swiss of the largest field, and a smaller one that is played move by move through a kill."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any

from benchmarks.stalls.rig import Rig
from benchmarks.tournament import checker
from benchmarks.tournament.players import PATIENCE_SECONDS, Player
from tests.support.clients import Guest, Visitor
from tests.support.servers.server import Server

MAX_SECONDS_TO_SEAT = 5
POLL_SECONDS = 0.1


class Swiss:
    def __init__(self, server: Server, **settings: Any) -> None:
        self.organiser = Visitor(server)
        account = self.organiser.post("accounts/", name="Organiser", password="a long club night")
        self.organiser.headers = {"Authorization": f"Bearer {account.json()['token']}"}
        settings |= {"name": "Swiss", "game": "connect_four", "format": "swiss"}
        made = self.organiser.post("tournaments/", turn_seconds=600, **settings)
        self.id = made.raise_for_status().json()["id"]

    def start(self) -> None:
        self.organiser.post(f"tournaments/{self.id}/start/").raise_for_status()

    def wait_for(self, field: str, rounds: int = 0) -> checker.Json:
        """Return the tournament, once it has this field set and this many rounds."""
        gives_up_at = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < gives_up_at:
            found: checker.Json = self.organiser.get(f"tournaments/{self.id}/").json()
            if found[field] and len(found["rounds"]) >= rounds:
                return found
            time.sleep(POLL_SECONDS)
        raise TimeoutError(f"The tournament has no {field} with {rounds} rounds.")


def large_field(rig: Rig, players: int, rounds: int) -> None:
    """Each round is timed from the organiser's `start/` until the API lists all its sessions."""
    server = rig.start_server()
    swiss, chance = Swiss(server, rounds=rounds, break_seconds=3600), random.Random(1)
    accounts = {guest.id: guest for guest in (Guest(server) for _ in range(players))}
    for guest in accounts.values():
        guest.post(f"tournaments/{swiss.id}/join/").raise_for_status()

    def resign(table: checker.Json, loser: int) -> None:
        seats = [accounts[user].connect(table["session"]) for user in table["players"]]
        with closing(seats[0]), closing(seats[1]):
            for seat in seats:
                seat.send("ready", seed="0")
            seats[loser].reach(0)
            seats[loser].send("resign")
            seats[loser].reach(1)

    seconds = []
    with rig.watching(), ThreadPoolExecutor(2) as pool:
        for number in range(1, rounds + 1):
            began = time.perf_counter()
            swiss.start()
            tables = swiss.wait_for("rounds", number)["rounds"][-1]["tables"]
            seconds.append(time.perf_counter() - began)
            list(pool.map(resign, tables, [chance.randrange(2) for _ in tables]))
            swiss.wait_for("next_round_at" if number < rounds else "ended_at")
    rig.note("The quickest round to pair and seat", min(seconds), "s")
    rig.note("The slowest round to pair and seat", max(seconds), "s", MAX_SECONDS_TO_SEAT)


def whole_event(rig: Rig, players: int, rounds: int) -> None:
    """The server is killed twice: while it seats the first round, and in play half-way through."""
    server = rig.start_server()
    swiss = Swiss(server, rounds=rounds, break_seconds=0)
    field = [Player(server, swiss.id, seed) for seed in range(players)]
    for player in field:
        player.start()
    swiss.start()
    while not server.sql("SELECT 1 FROM lobby_pairing WHERE session_id != ''"):
        time.sleep(0.002)
    server.kill()
    seated = len(server.sql("SELECT id FROM gameservers_gamesession"))
    server.start()
    swiss.wait_for("rounds", rounds // 2 + 1)
    moves = sum(player.moves_sent for player in field)
    while sum(player.moves_sent for player in field) < moves + players:
        time.sleep(0.002)
    server.kill()
    server.start()
    ended = swiss.wait_for("ended_at")
    for player in field:
        player.join(PATIENCE_SECONDS)

    stored = server.sql("SELECT id FROM gameservers_gamesession")
    sessions = [swiss.organiser.session(session_id) for (session_id,) in stored]
    found = list(checker.faults(ended, sessions, {p.account.id: p.told_of for p in field}))
    print(*found, sep="\n", end="")
    rig.note("Tables seated at the first kill", seated)
    rig.note("Games", len(sessions))
    rig.note("Moves sent", sum(player.moves_sent for player in field))
    rig.note("Faults that the checker found", len(found), limit=0)
