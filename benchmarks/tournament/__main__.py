"""`python -m benchmarks.tournament`, from the project's folder. Exits with 1 past any limit."""

import argparse
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.stalls.rig import Rig
from benchmarks.tournament import scenarios

SCENARIOS = {
    "large_field": (scenarios.large_field, 500, 9),
    "whole_event": (scenarios.whole_event, 64, 6),
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tournament", description=__doc__)
    parser.add_argument("--only", choices=SCENARIOS)
    parser.add_argument("--server", choices=["daphne", "uvicorn"], default="daphne")
    asked = parser.parse_args()
    is_over = False
    for name in [asked.only] if asked.only else SCENARIOS:
        scenario, players, rounds = SCENARIOS[name]
        print(f"{name}: {players} players, {rounds} rounds", flush=True)
        with tempfile.TemporaryDirectory(prefix="parlour-") as folder, ExitStack() as cleanup:
            rig = Rig(cleanup, Path(folder), asked.server)
            scenario(rig, players, rounds)
        print(*rig.figures, sep="\n")
        is_over |= any(figure.is_over for figure in rig.figures)
    return int(is_over)


if __name__ == "__main__":
    sys.exit(main())
