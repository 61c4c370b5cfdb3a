"""`python -m benchmarks.stalls`, from the project's folder. Exits with 1 past any limit."""

import argparse
import pkgutil
import resource
import signal
import sys
import tempfile
import traceback
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

from benchmarks.stalls.rig import Rig

# Every other module here is a scenario: its docstring's first line names it, and it has `run(rig)`.
SCENARIOS = sorted(
    {module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])}
    - {"__main__", "copies", "reporter", "rig"}
)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.stalls", description=__doc__)
    parser.add_argument("--only", action="append", choices=SCENARIOS, help="May be repeated.")
    parser.add_argument("--server", choices=["daphne", "uvicorn"], default="daphne")
    args = parser.parse_args()
    _, max_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max_files, max_files))
    # Like Ctrl-C, so that the server is stopped on the way out.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    passes = [_run(name, args.server) for name in args.only or SCENARIOS]
    return 0 if all(passes) else 1


def _run(name: str, server_name: str) -> bool:
    scenario = import_module(f"benchmarks.stalls.{name}")
    print(f"\n{name}: {str(scenario.__doc__).splitlines()[0]}", flush=True)
    with tempfile.TemporaryDirectory(prefix="parlour-stalls-") as folder, ExitStack() as cleanup:
        rig = Rig(cleanup, Path(folder), server_name)
        try:
            scenario.run(rig)
        except Exception:
            traceback.print_exc()
            return False
    print(*rig.figures, sep="\n", flush=True)
    return not any(figure.is_over for figure in rig.figures)


if __name__ == "__main__":
    sys.exit(main())
