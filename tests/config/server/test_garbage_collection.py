import subprocess
import sys

import pytest

from tests.support.servers.processes import PATIENCE
from tests.support.servers.server import ROOT

OLD_GARBAGE_AND_THEN_GROWTH = """
import gc, threading, weakref
from config.server import garbage_collection

class Socket:
    pass

garbage_collection.start()
socket, freed = Socket(), threading.Event()
socket.itself = socket
weakref.finalize(socket, freed.set)
gc.collect()
del socket
assert not freed.wait(3 * garbage_collection.YOUNG_SECONDS), "A full collection ran for no reason."
growth = [[] for _ in range(2 * garbage_collection.MIN_GROWTH_BLOCKS)]
freed.wait()
"""

ONLY_THE_COLLECTOR_COLLECTS = """
import gc, threading, time
from config.server import garbage_collection

garbage_collection.start()
threads = set()
gc.callbacks.append(lambda *_: threads.add(threading.current_thread().name))
work = [[] for _ in range(100_000)]
while not threads:
    time.sleep(0.01)
assert threads == {"collector"}, threads
"""


@pytest.mark.parametrize(
    "program",
    [
        pytest.param(OLD_GARBAGE_AND_THEN_GROWTH, id="old garbage waits until memory has grown"),
        pytest.param(ONLY_THE_COLLECTOR_COLLECTS, id="never on a thread that may hold a lock"),
    ],
)
def test_when_garbage_is_collected(program):
    command = [sys.executable, "-c", program]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stderr
