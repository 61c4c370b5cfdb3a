"""What is run for each scenario. Those that are slow to set up run on the first Parlour alone."""

import json
import sqlite3
import subprocess
import tempfile
from collections.abc import Collection
from contextlib import closing

from benchmarks.speed import disk
from benchmarks.speed.rig import Rig
from tests.support.servers.server import DATABASE, PARLOUR, ROOT, environment
from tests.support.servers.services import PostgreSQL, Redis

SCENARIOS = {
    "moves": "CPU per move at 100 matches, beside the peers",
    "games": "CPU per whole game, beside boardgame.io",
    "pages": "a table's link to its first frame, on slow 4G",
    "matches": "CPU per move at 1,000 matches against 100",
    "latency": "move to opponent, at 500 matches",
    "company": "the same beside a busy lobby, and beside ten bots",
    "disk": "how much of the time the disk alone keeps a commit waiting",
    "idle": "memory per socket, at 10,000 sockets",
    "finished": "memory over 5,000 finished games",
    "spectators": "one game with 1,000 spectators",
    "skirmish": "the CPU of a Skirmish step, and the bytes of a game",
    "lists": "lists at 10,000 and 100,000 finished sessions",
    "members": "the list of members at 5,000 and 50,000",
    "workers": "two workers on PostgreSQL and Redis",
}

# A game is largest just before it ends, which is when its steps are deleted.
WEIGH_STEPS = """
    CREATE TABLE weighed (bytes INTEGER);
    CREATE TRIGGER weigh BEFORE DELETE ON gameservers_step
    BEGIN INSERT INTO weighed VALUES (length(old.data)); END;
"""
STORED_PER_GAME = """
    SELECT (SELECT sum(bytes) FROM weighed) / count(*), avg(length(data)), avg(length(snapshot))
    FROM gameservers_record JOIN gameservers_gamesession ON id = session_id
"""


def run(rig: Rig, wanted: Collection[str]) -> None:
    if "moves" in wanted or "matches" in wanted:
        for _ in range(rig.runs):
            for name in rig.servers if "moves" in wanted else rig.parlours:
                _job(rig, "saturated", name)
                # Next to each other, since a machine's speed drifts.
                if "matches" in wanted and name in rig.parlours:
                    _job(rig, "thousand", name)
    if "games" in wanted:
        for _ in range(rig.runs):
            for name in rig.servers:
                if name != "colyseus":
                    _job(rig, "whole", name)
    for name in rig.parlours:
        if "latency" in wanted or "company" in wanted:
            _job(rig, "crowded", name, company="company" in wanted)
        if "spectators" in wanted:
            _job(rig, "spectators", name)
    for name in rig.parlours[:1]:
        for job in ("idle", "finished"):
            if job in wanted:
                _job(rig, job, name)
        if "skirmish" in wanted:
            _skirmish(rig, name)
        if "workers" in wanted:
            _workers(rig, name)
    if "disk" in wanted:
        for _ in range(rig.runs):
            rig.record("disk", "disk", disk.stalls(rig.scale))
    if "lists" in wanted:
        _lists(rig, "lists", "Site", (10_000, 100_000))
    if "members" in wanted:
        _lists(rig, "members", "Club", (5000, 50_000))


def _job(rig: Rig, job: str, name: str, **parts: bool) -> None:
    with rig.serving(name) as server:
        rig.load(job, name, server, None, **parts)


def _skirmish(rig: Rig, name: str) -> None:
    with rig.serving(name) as server, closing(sqlite3.connect(server.data_dir / DATABASE)) as db:
        db.executescript(WEIGH_STEPS)
        rig.load("skirmish", name, server)
        steps, record, snapshot = db.execute(STORED_PER_GAME).fetchone()
    stored = {"running_kb": (steps + snapshot) / 1000, "ended_kb": (record + snapshot) / 1000}
    rig.record("stored", name, stored)


def _workers(rig: Rig, name: str) -> None:
    with PostgreSQL() as postgres, Redis() as redis:
        services = {"postgres": postgres.process.pid, "redis": redis.process.pid}
        for _ in range(rig.runs):
            env = {"DATABASE_URL": postgres.url_of(postgres.new_database()), "REDIS_URL": redis.url}
            with rig.serving(name, workers=2, env=env) as server:
                rig.load("saturated", name, server, services)


def _lists(rig: Rig, module: str, site: str, full_sizes: tuple[int, int]) -> None:
    sizes = [round(size * rig.scale) for size in full_sizes]
    code = f"from benchmarks.speed import lists, members; lists.main({module}.{site}(), *{sizes})"
    with tempfile.TemporaryDirectory(prefix="parlour-speed-") as folder:
        env = environment(folder, {"PYTHONPATH": ROOT})
        subprocess.run([PARLOUR, "migrate"], env=env, stdout=subprocess.DEVNULL, check=True)
        output = subprocess.check_output([PARLOUR, "shell", "--no-imports", "-c", code], env=env)
    for label, (few, many) in json.loads(output).items():
        figures = {f"{key}_few": value for key, value in few.items()}
        rig.record(module, label, figures | {f"{key}_many": value for key, value in many.items()})
