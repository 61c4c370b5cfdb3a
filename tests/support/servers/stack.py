"""What the whole suite runs on: SQLite and daphne, unless TEST_STACK says otherwise."""

import atexit
import os
from contextlib import ExitStack
from functools import cache

from tests.support.servers.services import PostgreSQL, Redis

WORDS = set(os.environ.get("TEST_STACK", "").replace(",", " ").split())
assert {"postgres", "uvicorn", "workers"} >= WORDS, "TEST_STACK takes postgres, uvicorn, workers."

ON_POSTGRES = bool(WORDS & {"postgres", "workers"})
ON_UVICORN = "uvicorn" in WORDS
WITH_WORKERS = "workers" in WORDS

_running = ExitStack()
atexit.register(_running.close)


@cache
def postgresql():
    """Shared by this process's tests. Do not stop it."""
    return _running.enter_context(PostgreSQL(durable=False))


@cache
def redis():
    return _running.enter_context(Redis())
