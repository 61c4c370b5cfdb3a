"""`python -m benchmarks.sleeping`, from the project's folder. Exits with 1 past any limit."""

import argparse
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.sleeping import measures
from tests.support.servers.server import Server


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.sleeping", description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory(prefix="parlour-sleeping-") as folder, ExitStack() as cleanup:
        empty, full = (Server(Path(folder, name)) for name in ("empty", "full"))
        for server in (empty, full):
            cleanup.callback(server.kill)
        figures = measures.run(empty, full, games)
    print(*figures, sep="\n")
    return 1 if any(figure.is_over for figure in figures) else 0


if __name__ == "__main__":
    sys.exit(main())
