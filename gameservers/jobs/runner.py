"""Runs jobs inside a server, off the event loop. One thread claims them, and each gets its own."""

import asyncio
import threading
import time
from collections import Counter
from contextlib import suppress

from django.db import Error

from gameservers.jobs import queue
from gameservers.jobs.models import Job
from gameservers.threads import in_thread, lower_thread_priority, with_connection
from gameservers.workers import bus

# Most of these only wait for another machine, and hold no database connection meanwhile.
MAX_RUNNING = 100
# This is what keeps a mail server or a push service that hangs from holding up everything else.
MAX_RUNNING_PER_LANE = 3
# A hint about a new job may be lost, and a retry falls due without one.
POLL_SECONDS = 2
RENEW_SECONDS = 5
# Between two jobs the database's write lock is left to moves and requests.
SLEEP_BETWEEN_WRITES_SECONDS = 0.01


class JobRunner:
    def __init__(self) -> None:
        self._lanes_by_lease: dict[str, str] = {}
        self._woken = threading.Event()
        self._stopping = False

    async def run(self) -> None:
        """Run until cancelled. A job that is cut short is taken over when its lease ends."""
        unsubscribe = bus.subscribe(queue.TOPIC, lambda _text: self._woken.set())
        # Daemon threads, so that a job that hangs does not keep the server from stopping.
        threading.Thread(target=self._keep_claiming, name="jobs", daemon=True).start()
        try:
            while True:
                await asyncio.sleep(RENEW_SECONDS)
                if leases := list(self._lanes_by_lease.copy()):
                    with suppress(Error):
                        await in_thread(queue.renew, leases)
        finally:
            unsubscribe()
            self._stopping = True
            self._woken.set()

    def _keep_claiming(self) -> None:
        # The jobs' threads inherit this.
        lower_thread_priority()
        while not self._stopping:
            self._woken.clear()
            if job := self._claim():
                self._lanes_by_lease[job.lease] = job.lane
                threading.Thread(target=self._run, args=[job], name=job.kind, daemon=True).start()
                time.sleep(SLEEP_BETWEEN_WRITES_SECONDS)
            else:
                self._woken.wait(POLL_SECONDS)

    def _claim(self) -> Job | None:
        running = Counter(self._lanes_by_lease.copy().values())
        if running.total() >= MAX_RUNNING:
            return None
        full_lanes = [lane for lane, count in running.items() if count >= MAX_RUNNING_PER_LANE]
        try:
            return with_connection(queue.claim, full_lanes)
        except Error:
            # The scheduler reports a database that is away.
            return None

    def _run(self, job: Job) -> None:
        try:
            # If the outcome cannot be stored, the job falls due again when its lease ends.
            with suppress(Error):
                with_connection(queue.run, job)
            queue.release_connection()
            time.sleep(SLEEP_BETWEEN_WRITES_SECONDS)
        finally:
            del self._lanes_by_lease[job.lease]
            self._woken.set()
