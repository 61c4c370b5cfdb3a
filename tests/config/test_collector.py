import subprocess
import sys

from tests.support.processes import PATIENCE
from tests.support.server import ROOT

OLD_GARBAGE_AND_THEN_GROWTH = """
import gc, threading, weakref
from config.launcher import collector

class Socket:
    pass

collector.start()
socket, freed = Socket(), threading.Event()
socket.itself = socket
weakref.finalize(socket, freed.set)
gc.collect()
del socket
assert not freed.wait(3 * collector.YOUNG_SECONDS), "A full collection ran for no reason."
growth = [[] for _ in range(2 * collector.LEAST_GROWTH_BLOCKS)]
freed.wait()
"""


def test_old_garbage_is_collected_once_memory_has_grown_and_no_sooner():
    command = [sys.executable, "-c", OLD_GARBAGE_AND_THEN_GROWTH]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stderr
