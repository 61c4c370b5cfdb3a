"""Starts a server on one core, and runs the load generator against it from another."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from tests.support.servers.server import PARLOUR, Server

HERE = Path(__file__).parent
PEERS = ("boardgameio", "colyseus")
PARLOURS = ("daphne", "uvicorn")
JOB_TIMEOUT_SECONDS = 900

Figures = dict[str, float]


@dataclass
class Rig:
    servers: tuple[str, ...] = (*PEERS, *PARLOURS)
    runs: int = 3
    scale: float = 1.0
    bot_game: str = "connect_four"
    measured: defaultdict[tuple[str, str], list[Figures]] = field(
        default_factory=lambda: defaultdict(list)
    )
    """Each run's figures, by measure and server."""

    @property
    def parlours(self) -> list[str]:
        return [name for name in self.servers if name in PARLOURS]

    @contextmanager
    def serving(
        self, name: str, *, workers: int = 1, env: dict[str, str] | None = None
    ) -> Iterator[Server]:
        """With its own empty data folder. Several workers may use every core."""
        if name in PEERS:
            command, env = ["node", str(HERE / "peers" / f"{name}.js")], {"NODE_ENV": "production"}
        else:
            command = [PARLOUR, "serve", "--server", name, "--workers", str(workers)]
        if workers == 1:
            command = [*_on_core(0), *command]
        with tempfile.TemporaryDirectory(prefix="parlour-speed-") as folder:
            server = Server(folder, env, command=command, migrated=name not in PEERS)
            try:
                yield server.start()
            except subprocess.SubprocessError:
                print(server.output()[-4000:], file=sys.stderr)
                raise
            finally:
                server.kill()

    def load(
        self, job: str, name: str, server: Server, also: dict[str, int] | None = None, **more: bool
    ) -> None:
        """Run one job of `load/main.js`. `also` names other processes whose CPU counts."""
        order = {
            "name": job,
            "protocol": name if name in PEERS else "parlour",
            "port": server.port,
            "pids": {"server": server.process.pid, **(also or {})},
            "runs": self.runs,
            "scale": self.scale,
            "bot_game": self.bot_game,
            **more,
        }
        done = subprocess.run(
            [*_on_core(-1), "node", str(HERE / "load" / "main.js"), json.dumps(order)],
            stdout=subprocess.PIPE,
            timeout=JOB_TIMEOUT_SECONDS,
            check=True,
        )
        for line in done.stdout.splitlines():
            figures = json.loads(line)
            measure = figures.pop("name")
            self.record("workers" if also else measure, name, figures)

    def record(self, measure: str, name: str, figures: Figures) -> None:
        self.measured[measure, name].append(figures)
        shown = ", ".join(f"{key} {value:.1f}" for key, value in figures.items())
        print(f"{measure}, {name}: {shown}", file=sys.stderr)


def install_packages() -> None:
    """Only the peers need this: `ws`, which Parlour's load uses, is also the project's own."""
    installed, wanted = HERE / "node_modules" / "package-lock.json", HERE / "package-lock.json"
    if not installed.exists() or installed.read_bytes() != wanted.read_bytes():
        command = ["npm", "ci", "--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error"]
        subprocess.run(command, cwd=HERE, stdout=sys.stderr, check=True)
        shutil.copy(wanted, installed)


def _on_core(which: int) -> list[str]:
    return ["taskset", "-c", str(sorted(os.sched_getaffinity(0))[which])]
