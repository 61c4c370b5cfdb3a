"""Keeps several worker processes serving one listening socket."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from config.env.variables import BadSetting
from gameservers.database_health import explaining_outages

logger = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
# A worker that dies as soon as it starts is not replaced in a tight loop.
MIN_LIFE_SECONDS = 1.0
DRAIN_TIMEOUT_SECONDS = 20.0

Work = Callable[[Callable[[], None]], None]
"""Serves until SIGTERM, and calls its argument once it is ready for players."""


class Supervisor:
    """Workers are forked, so one is replaced in moments. The caller must be running no threads."""

    def __init__(self, work: Work, count: int, notice_seconds: float) -> None:
        self._stop_timeout = notice_seconds + DRAIN_TIMEOUT_SECONDS
        self._work = work
        self._count = count
        self._context = multiprocessing.get_context("fork")
        self._readiness, self._report_ready = self._context.Pipe(duplex=False)
        # Nothing is ever sent on this pipe. It closes when the supervisor ends, however it ends.
        self._lifeline, self._held_open = self._context.Pipe(duplex=False)
        self._workers: dict[BaseProcess, float] = {}

    def run(self, announce: Callable[[], None], stop_listening: Callable[[], None]) -> None:
        """Serve until a `KeyboardInterrupt`, then let the workers drain."""
        try:
            for _ in range(self._count):
                self._start_worker()
            for _ in range(self._count):
                if self._wait():
                    raise BadSetting("A worker stopped while it was starting. See above for why.")
            announce()
            while True:
                for worker in self._wait():
                    self._replace(worker)
        finally:
            for number in STOP_SIGNALS:
                signal.signal(number, signal.SIG_IGN)
            stop_listening()
            self._stop_workers()

    def _wait(self) -> list[BaseProcess]:
        """Wait until a worker is ready or has died, and return the dead."""
        # The wait has a time limit, because a dead worker's child processes can keep its sentinel
        # open.
        while True:
            woken = wait([self._readiness, *(worker.sentinel for worker in self._workers)], 0.25)
            if dead := [worker for worker in self._workers if not worker.is_alive()]:
                return dead
            if self._readiness in woken:
                self._readiness.recv()
                return []

    def _start_worker(self) -> None:
        worker = self._context.Process(target=self._be_a_worker)
        # A signal between the fork and the line after it would leave a worker unaccounted for.
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        try:
            worker.start()
            self._workers[worker] = time.monotonic()
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)

    def _replace(self, worker: BaseProcess) -> None:
        logger.warning("Process %s ended (%s). Starting another.", worker.pid, worker.exitcode)
        started_at = self._workers.pop(worker)
        worker.close()
        time.sleep(max(0, started_at + MIN_LIFE_SECONDS - time.monotonic()))
        self._start_worker()

    def _stop_workers(self) -> None:
        for worker in self._workers:
            worker.terminate()
        deadline = time.monotonic() + self._stop_timeout
        for worker in self._workers:
            worker.join(max(0, deadline - time.monotonic()))
            if worker.is_alive():
                logger.warning("Process %s did not stop in time, and is killed.", worker.pid)
                worker.kill()
                worker.join()

    def _be_a_worker(self) -> None:
        self._held_open.close()
        threading.Thread(target=self._end_with_supervisor, name="lifeline", daemon=True).start()
        with suppress(KeyboardInterrupt), explaining_outages():
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
            self._work(lambda: self._report_ready.send(None))

    def _end_with_supervisor(self) -> None:
        self._lifeline.poll(None)
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(self._stop_timeout)
        os._exit(1)
