"""What every scenario runs in: a server under a cap on memory and time, and another table."""

import multiprocessing
import re
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from types import SimpleNamespace

from tests.support.clients import Table
from tests.support.servers.server import Server

MAX_MOVE_MS = 250
MAX_PEAK_MIB = 500
# Past a cap the server is killed, so that a scenario that goes wrong cannot take the machine along.
CAP_MIB = 1024
CAP_SECONDS = 300
MOVE_EVERY_SECONDS = 0.05


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str = ""
    limit: float | None = None

    @property
    def is_over(self) -> bool:
        return self.limit is not None and self.value > self.limit

    def __str__(self) -> str:
        line = f"  {self.name:<52}{round(self.value, 2):>10g} {self.unit:<4}"
        if self.limit is None:
            return line.rstrip()
        return f"{line} {'OVER' if self.is_over else 'within'} {self.limit:g}"


class Rig:
    """A scenario starts a server, prepares what it needs, and applies its load while `watching`."""

    def __init__(self, cleanup: ExitStack, folder: Path, server_name: str) -> None:
        self.cleanup = cleanup
        self.figures: list[Figure] = []
        self._folder = folder
        self._server_name = server_name

    def start_server(self, env: Mapping[str, str] | None = None) -> Server:
        """Rate limits are off unless `env` turns them on."""
        self.server = Server(self._folder, env, ["--server", self._server_name])
        self.cleanup.callback(self.server.kill)
        self.server.start()
        finished = threading.Event()
        self.cleanup.callback(finished.set)
        threading.Thread(target=self._enforce_caps, args=[finished], daemon=True).start()
        return self.server

    def note(self, name: str, value: float, unit: str = "", limit: float | None = None) -> None:
        self.figures.append(Figure(name, value, unit, limit))

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Play at another table meanwhile, from a process that the scenario's own cannot slow."""
        ours, theirs = multiprocessing.Pipe()
        players = multiprocessing.get_context("spawn").Process(
            target=_play, args=[self.server.url, theirs], daemon=True
        )
        players.start()
        theirs.close()
        self.cleanup.callback(players.kill)
        ours.recv()
        yield
        ours.send("stop")
        waits: list[float] = ours.recv()
        self.note("Moves at the other table", len(waits))
        self.note("Its slowest move", 1000 * max(waits), "ms", MAX_MOVE_MS)
        self.note("The server's peak memory", self.peak_mib(), "MiB", MAX_PEAK_MIB)

    def peak_mib(self) -> float:
        """The most that the server's process has held since it started, or 0 while it is down."""
        with suppress(OSError, IndexError):
            if process := self.server.process:
                status = Path(f"/proc/{process.pid}/status").read_text()
                return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024
        return 0

    def _enforce_caps(self, finished: threading.Event) -> None:
        stop_at = time.monotonic() + CAP_SECONDS
        while not finished.wait(0.05):
            if self.peak_mib() > CAP_MIB or time.monotonic() > stop_at:
                print(f"Past {CAP_MIB} MiB or {CAP_SECONDS} s, so the server is killed.")
                self.server.kill()
                return


def _play(url: str, scenario: Connection) -> None:
    """Time each move, from sending it until both seats have its frame."""
    table = Table(SimpleNamespace(url=url), turn_seconds=3600, options={"target": 100_000})
    scenario.send("playing")
    waits: list[float] = []
    while not (waits and scenario.poll(MOVE_EVERY_SECONDS)):
        began = time.perf_counter()
        table.step()
        waits.append(time.perf_counter() - began)
    scenario.send(waits)
