"""Collects garbage in short pauses. Every socket waits while the collector runs.

Python's own schedule counts objects made less objects freed. Each move frees as many as it makes,
so young objects pile up uncounted, and one collection of them stopped 500 matches for 30 ms.
"""

import gc
import sys
import threading
import time

YOUNG_SECONDS = 0.25
# A full collection walks every socket, so it waits until memory has grown by enough to repay it.
MIN_GROWTH_BLOCKS = 50_000
GROWTH_SHARE = 0.25


def start() -> None:
    """Call it once everything that lasts for good has been imported."""
    gc.collect()
    # Each full collection would otherwise walk all of Django as well.
    gc.freeze()
    # Freeing a SQLite cursor waits for its connection, which may be waiting for the write lock. A
    # thread that collected while it held that lock would stop every move until the wait timed out.
    gc.disable()
    threading.Thread(target=_run, name="collector", daemon=True).start()


def _run() -> None:
    at_start = after_full = sys.getallocatedblocks()
    while True:
        time.sleep(YOUNG_SECONDS)
        blocks = sys.getallocatedblocks()
        after_full = min(after_full, blocks)
        if blocks - after_full > max(MIN_GROWTH_BLOCKS, (after_full - at_start) * GROWTH_SHARE):
            gc.collect()
            after_full = sys.getallocatedblocks()
        else:
            gc.collect(1)
