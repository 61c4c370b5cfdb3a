"""75 games of Connect Four against the hard bot, at once."""

import random
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.stalls.rig import Rig
from tests.support.clients import Table
from tests.support.servers.server import Server

GAMES = 75
MOVES_EACH = 6
TURN_SECONDS = 5
MAX_BOT_SECONDS = 3


def run(rig: Rig, games: int = GAMES) -> None:
    server = rig.start_server({"PARLOUR_BOT_DELAY": "0.5"})
    tables = [_table(rig, server) for _ in range(games)]
    with rig.watching(), ThreadPoolExecutor(games) as players:
        waits = [wait for game in players.map(_play_and_resign, tables) for wait in game]
        afterwards = _play_and_resign(_table(rig, server))
    records = [table.players[0].record(table.id) for table in tables]
    causes = [step["cause"] for record in records for step in record["steps"]]
    rig.note("Bots' moves", len(waits))
    rig.note("Time-outs", causes.count("timeout"), limit=0)
    rig.note("The slowest bot's move", max(waits), "s", MAX_BOT_SECONDS)
    rig.note("The slowest in a new game, after all resigned", max(afterwards), "s", MAX_BOT_SECONDS)


def _table(rig: Rig, server: Server) -> Table:
    table = Table(server, "connect_four", begin=False, bots=["hard"], turn_seconds=TURN_SECONDS)
    rig.cleanup.callback(table.close)
    return table


def _play_and_resign(table: Table) -> list[float]:
    """Returns the seconds that each of the bot's moves took. It resigns while the bot thinks."""
    table.begin()
    (socket,) = table.sockets
    chance = random.Random(table.id)
    waits: list[float] = []
    while not socket.frame["outcome"]:
        if prompt := socket.frame["prompt"]:
            table.step(chance.choice(prompt["moves"]))
        elif len(waits) < MOVES_EACH:
            began = time.monotonic()
            table.step()
            waits.append(time.monotonic() - began)
        else:
            socket.send("resign")
            while not socket.frame["outcome"]:
                socket.receive()
    return waits
