"""Collects garbage in short pauses. Every socket waits while the collector runs.

Python starts a collection when objects made exceed objects freed. A move frees as many as it makes,
so young objects pile up without starting one. The collection that finally came stopped 500 matches
for 30 ms, so a thread collects on a timer instead.
"""

import gc
import sys
import threading
import time

YOUNG_SECONDS = 0.25
# A full collection visits every socket's objects, so it runs only after memory has grown by this
# much.
MIN_GROWTH_BLOCKS = 50_000
GROWTH_SHARE = 0.25


def start() -> None:
    """Start the collecting thread. Call this after all long-lived modules have been imported."""
    gc.collect()
    # Each full collection would otherwise walk all of Django as well.
    gc.freeze()
    # Only the collecting thread may collect. Freeing a SQLite cursor waits for its connection,
    # which may be waiting for the write lock. If the thread that holds that lock collected, every
    # move would stop until the wait timed out.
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
