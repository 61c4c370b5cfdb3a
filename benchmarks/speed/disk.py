"""The disk with no server on it. If it stalls for 1% of the time, that is every server's p99."""

import os
import tempfile
import time

from benchmarks.speed.rig import Figures

SECONDS = 15
STALL_SECONDS = 0.010
# About what 500 moves a second write, and as often.
COMMIT = bytes(24 * 1024)
SECONDS_BETWEEN_COMMITS = 0.005
COMMITS_PER_FILE = 500


def stalls(scale: float) -> Figures:
    waits: list[float] = []
    with tempfile.TemporaryFile(buffering=0) as file:
        file.write(COMMIT * COMMITS_PER_FILE)
        os.fsync(file)
        began = time.monotonic()
        while (now := time.monotonic()) < began + SECONDS * scale:
            os.pwrite(file.fileno(), COMMIT, len(waits) % COMMITS_PER_FILE * len(COMMIT))
            os.fdatasync(file)
            waits.append(time.monotonic() - now)
            time.sleep(SECONDS_BETWEEN_COMMITS)
    stalled = sum(wait for wait in waits if wait > STALL_SECONDS)
    return {"stalled_pct": 100 * stalled / (now - began), "worst_ms": 1000 * max(waits)}
