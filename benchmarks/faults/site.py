"""The processes under test, all on loopback: workers with PostgreSQL and Redis, or one on SQLite.

Each worker is a `parlour serve` with its own port and folder, as on separate machines.
"""

import asyncio
import json
import os
import secrets
import signal
import sys
import time
import zlib
from collections import defaultdict
from contextlib import ExitStack, suppress
from pathlib import Path

import psycopg

from benchmarks.faults.checker import Stored
from tests.support.servers.server import PARLOUR, ROOT, Server
from tests.support.servers.services import PostgreSQL, Redis

WORKERS = 2
SESSIONS = (
    "SELECT id, status, CAST(outcome AS text), data, tournament_id"
    " FROM gameservers_gamesession LEFT JOIN gameservers_record ON session_id = id"
    " ORDER BY created_at"
)
SEATS = 'SELECT session_id, bot, user_id FROM gameservers_seat ORDER BY "index"'
NOTIFICATIONS = "SELECT session_id, user_id, kind FROM lobby_notification"


class Site:
    def __init__(self, running: ExitStack, folder: Path, *, sqlite: bool, careless: bool) -> None:
        env = {"PARLOUR_SECRET_KEY": secrets.token_hex(32), "PARLOUR_BOT_DELAY": "0.1"}
        command: tuple[str, ...] = (PARLOUR, "serve")
        if careless:
            env["PYTHONPATH"] = str(ROOT)
            command = (sys.executable, "-m", "benchmarks.faults.careless", "serve")
        if sqlite:
            env["DATABASE_URL"] = ""
        else:
            self.postgresql = running.enter_context(PostgreSQL(durable=True))
            self.redis = running.enter_context(Redis())
            env |= {"DATABASE_URL": self.postgresql.url, "REDIS_URL": self.redis.url}
        self.workers = [
            Server(folder / f"worker{number}", env, command=command)
            for number in range(1 if sqlite else WORKERS)
        ]
        for worker in self.workers:
            running.callback(worker.kill)

    async def start_workers(self) -> None:
        """Start those that are not running."""
        stopped = [worker for worker in self.workers if worker.process is None]
        await asyncio.gather(*(asyncio.to_thread(worker.start) for worker in stopped))

    def crash_postgresql(self) -> None:
        """SIGKILL every process of it. Each has a process group of its own."""
        parent = self.postgresql.process.pid
        os.kill(parent, signal.SIGSTOP)
        children = Path(f"/proc/{parent}/task/{parent}/children").read_text().split()
        for pid in (*map(int, children), parent):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        self.postgresql.process.wait()
        self.postgresql.process = None

    def lose_commit_answers(self, seconds: float) -> None:
        """Break connections between a commit and its answer, a moment that chance seldom hits.

        A commit that waits for a standby, here one that does not exist, is on disk already.
        """
        with psycopg.connect(self.postgresql.url, autocommit=True) as database:
            database.execute("ALTER SYSTEM SET synchronous_standby_names = 'absent'")
            database.execute("SELECT pg_reload_conf()")
            time.sleep(seconds)
            database.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                " WHERE wait_event = 'SyncRep'"
            )
            database.execute("ALTER SYSTEM RESET synchronous_standby_names")
            database.execute("SELECT pg_reload_conf()")

    def has_jobs(self) -> bool:
        return bool(self.workers[0].sql("SELECT 1 FROM jobs_job LIMIT 1"))

    def stored(self) -> dict[str, Stored]:
        """Every session, read with plain SQL so that no cache or code of the site's has a say."""
        worker, seats, notifications = self.workers[0], defaultdict(list), defaultdict(list)
        for session_id, bot, user_id in worker.sql(SEATS):
            seats[session_id].append({"bot": bot or None, "user": user_id})
        for session_id, user_id, kind in worker.sql(NOTIFICATIONS):
            notifications[session_id].append((user_id, kind))
        return {
            session_id: Stored(
                status,
                json.loads(outcome or "null"),
                record and {**json.loads(zlib.decompress(record)), "seats": seats[session_id]},
                tournament_id,
                notifications[session_id],
            )
            for session_id, status, outcome, record, tournament_id in worker.sql(SESSIONS)
        }
