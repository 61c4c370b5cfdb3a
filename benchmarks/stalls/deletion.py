"""Deleting an account that has 5,000 finished games, with a restart in the middle."""

import time

from benchmarks.stalls.copies import copy_session
from benchmarks.stalls.rig import Rig
from tests.support.clients import Table, eventually

GAMES = 5000
MAX_REQUEST_MS = 1000
# As 0.1.0 left them: each has to be packed again, without its names.
MAKE_RECORDS_OLD = "UPDATE gameservers_record SET size = NULL"
OLD_RECORDS = "SELECT COUNT(*) FROM gameservers_record WHERE size IS NULL"


def run(rig: Rig, games: int = GAMES) -> None:
    server = rig.start_server()
    table = Table(server, options={"target": 500})
    table.play_out()
    table.close()
    copy_session(server, table.id, games - 1)
    server.sql(MAKE_RECORDS_OLD)
    leaver = table.players[0]

    began = time.monotonic()
    with rig.watching():
        reply = leaver.post("me/delete/", name=leaver.name).raise_for_status()
        rig.note("The request", 1000 * reply.elapsed.total_seconds(), "ms", MAX_REQUEST_MS)
        eventually(lambda: server.sql(OLD_RECORDS)[0][0] < games / 2, seconds=200)
    server.kill()
    server.start()
    eventually(lambda: not server.sql("SELECT 1 FROM jobs_job"), seconds=200)
    rig.note("Until all was erased", time.monotonic() - began, "s")
    rig.note("Records that were missed", server.sql(OLD_RECORDS)[0][0], limit=0)
    rig.note("False outages in the log", server.output().count("Gave") - 1, limit=0)
