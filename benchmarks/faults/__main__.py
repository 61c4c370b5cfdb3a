"""`python -m benchmarks.faults`, from the project's folder. Exits with 1 if any check fails."""

import argparse
import asyncio
import logging
import shutil
import signal
import sys
import tempfile
from pathlib import Path

from benchmarks.faults import report, trial
from benchmarks.faults.faults import schedule


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    parser.add_argument("--faults", type=positive, default=100, help="How many (100).")
    parser.add_argument("--seed", type=int, default=1, help="Fixes their order (1).")
    parser.add_argument("--tables", type=positive, default=9, help="Sessions at a time (9).")
    parser.add_argument("--sqlite", action="store_true", help="One process, and no services.")
    parser.add_argument(
        "--careless", action="store_true", help="Acknowledge before committing, which must fail."
    )
    args = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    trial.logger.setLevel(logging.INFO)

    # Like Ctrl-C, so that the servers are stopped on the way out.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    faults = schedule(args.faults, args.seed, sqlite=args.sqlite)
    plan = trial.Plan(faults, args.seed, args.tables, sqlite=args.sqlite, careless=args.careless)
    folder = Path(tempfile.mkdtemp(prefix="parlour-faults-"))
    print(f"The workers' logs are in {folder}, and stay there if the run fails.", file=sys.stderr)
    result = asyncio.run(trial.run(plan, folder))
    findings = result.findings()
    print(*report.lines(result, findings), sep="\n")
    if findings or len(result.strikes) < len(faults):
        return 1
    shutil.rmtree(folder)
    return 0


def positive(text: str) -> int:
    if (number := int(text)) < 1:
        raise ValueError(text)
    return number


if __name__ == "__main__":
    sys.exit(main())
