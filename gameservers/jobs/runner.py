"""Runs jobs inside a server, off the event loop."""

import asyncio
import threading
import time
from contextlib import suppress

from django.db import Error

from gameservers.jobs import queue
from gameservers.threads import in_thread, lower_thread_priority, with_connection
from gameservers.workers import bus

# More than one, so that a mail server that hangs does not hold up everything else.
THREADS = 3
# A hint about a new job may be lost, and a retry falls due without one.
POLL_SECONDS = 2
RENEW_SECONDS = 5
# Between two jobs the database's write lock is left to moves and requests.
SLEEP_BETWEEN_WRITES_SECONDS = 0.02


class JobRunner:
    def __init__(self) -> None:
        self._leases: set[str] = set()
        self._woken = threading.Event()
        self._stopping = False

    async def run(self) -> None:
        """Run until cancelled. A job that is cut short is taken over when its lease ends."""
        unsubscribe = bus.subscribe(queue.TOPIC, lambda _text: self._woken.set())
        for number in range(THREADS):
            # Daemon threads, so that a job that hangs does not keep the server from stopping.
            threading.Thread(target=self._work, name=f"job_{number}", daemon=True).start()
        try:
            while True:
                await asyncio.sleep(RENEW_SECONDS)
                if leases := self._leases.copy():
                    with suppress(Error):
                        await in_thread(queue.renew, leases)
        finally:
            unsubscribe()
            self._stopping = True
            self._woken.set()

    def _work(self) -> None:
        lower_thread_priority()
        while not self._stopping:
            self._woken.clear()
            try:
                found = with_connection(self._run_next)
            except Error:
                # The scheduler reports a database that is away.
                found = False
            if found:
                time.sleep(SLEEP_BETWEEN_WRITES_SECONDS)
            else:
                self._woken.wait(POLL_SECONDS)

    def _run_next(self) -> bool:
        if (job := queue.claim()) is None:
            return False
        self._leases.add(job.lease)
        try:
            queue.run(job)
        finally:
            self._leases.remove(job.lease)
        return True
