"""A restart with 10,000 running sessions on 5 s clocks, nearly all of them abandoned."""

import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.stalls.copies import copy_session
from benchmarks.stalls.rig import Rig
from tests.support.clients import Table

SESSIONS = 10_000
TURN_SECONDS = 5
RETURNING_PLAYERS = 20
# A page waits up to 2 s between its attempts to connect, and then its player takes a second.
RETURN_SECONDS = 3
WATCH_SECONDS = 60


def run(rig: Rig, sessions: int = SESSIONS) -> None:
    server = rig.start_server()
    abandoned, *returning = tables = [
        Table(server, "connect_four", begin=False, turn_seconds=TURN_SECONDS)
        for _ in range(1 + RETURNING_PLAYERS)
    ]
    for table in tables:
        table.begin()
        rig.cleanup.callback(table.close)
    server.kill()
    copy_session(server, abandoned.id, sessions - len(tables))

    began = time.monotonic()
    server.start()
    rig.note("Start-up", time.monotonic() - began, "s")
    with ThreadPoolExecutor(RETURNING_PLAYERS) as players:
        timed_out = players.map(_times_out_on_returning, returning)
        with rig.watching():
            # Meanwhile every abandoned session runs out of time, again and again.
            time.sleep(WATCH_SECONDS)
    rig.note("Returning players who timed out", sum(timed_out), limit=0)


def _times_out_on_returning(table: Table) -> bool:
    time.sleep(RETURN_SECONDS)
    table.resume()
    if table.frame["seq"] > 0:
        return True
    mover = table.mover
    mover.move()
    seq = mover.expect("frame")["seq"]
    mover.send("resign")
    mover.reach(seq + 1)
    return bool(table.players[0].record(table.id)["steps"][0]["cause"] == "timeout")
