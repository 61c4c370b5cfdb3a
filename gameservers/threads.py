"""Runs database work off the event loop."""

import asyncio
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar, TypeVarTuple

from django.db import Error, connection

from gameservers.database_health import database_health

Result = TypeVar("Result")
Args = TypeVarTuple("Args")

POOL_FAILURES = ("returns_bad", "connections_lost", "connections_errors")


def lower_thread_priority() -> None:
    """Give this thread a lower priority than the event loop and the writer."""
    # Only Linux has a priority for each thread.
    if sys.platform == "linux":
        os.nice(5)
        # Otherwise a thread that the event loop wakes would take the core from it for a whole time
        # slice.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


# Channels would run all of these on one thread, where one slow query would stall every socket.
_executor = ThreadPoolExecutor(4, "database", lower_thread_priority)


async def in_thread(function: Callable[[*Args], Result], *args: *Args) -> Result:
    def call() -> Result:
        return with_connection(function, *args)

    return await asyncio.get_running_loop().run_in_executor(_executor, call)


def connection_failures() -> int:
    """A count that rises when a pooled connection is lost or cannot be made, or the disk fails."""
    pool = getattr(connection, "pool", None)
    counts = pool.get_stats() if pool else {}
    return database_health.disk_failures + sum(counts.get(kind, 0) for kind in POOL_FAILURES)


def drop_dead_connections() -> None:
    """Check the pool's connections.

    After a restart of the database, each would otherwise fail one query.
    """
    if pool := getattr(connection, "pool", None):
        pool.check()


def with_connection(function: Callable[[*Args], Result], *args: *Args) -> Result:
    """Call `function` outside a request, and then close the connection as Django would."""
    try:
        return function(*args)
    except Error as error:
        database_health.note_error(error)
        connection.close()
        raise
    finally:
        # A SQLite connection is worth keeping; any other goes back to its pool.
        if connection.vendor != "sqlite":
            connection.close()
