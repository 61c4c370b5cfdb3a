"""Measures Parlour beside boardgame.io and Colyseus, and prints a table in Markdown.

It needs Linux, Node, two cores and the development packages. All load goes to loopback.
Each run's figures go to standard error as they come.
"""

import argparse
import resource

from benchmarks.pages import report as pages
from benchmarks.speed import scenarios
from benchmarks.speed.report import Report
from benchmarks.speed.rig import Rig, install_packages
from benchmarks.speed.scenarios import SCENARIOS
from games.engine import all_games


def main() -> None:
    usual = Rig()
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.speed",
        description=__doc__,
        epilog="scenarios:\n" + "\n".join(f"  {key:12}{text}" for key, text in SCENARIOS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help="all, if none is named")
    parser.add_argument("--runs", type=int, default=usual.runs, help="for each median (3)")
    parser.add_argument("--scale", type=float, default=usual.scale, help="times each count (1)")
    parser.add_argument("--server", action="append", choices=usual.servers, help="only these")
    parser.add_argument("--bot-game", choices=list(all_games()), default=usual.bot_game)
    asked = parser.parse_args()
    if unknown := set(asked.scenarios) - SCENARIOS.keys():
        parser.error(f"no such scenario: {', '.join(sorted(unknown))}")
    # One match has only so many moves to share between its runs.
    if not 1 <= asked.runs <= 5 or not 0 < asked.scale <= 10:
        parser.error("--runs is from 1 to 5, and --scale is above 0 and at most 10")

    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    install_packages()
    rig = Rig(tuple(asked.server or usual.servers), asked.runs, asked.scale, asked.bot_game)
    try:
        scenarios.run(rig, asked.scenarios or SCENARIOS)
    finally:
        # What was measured before a failure is still worth having.
        print(Report(rig))
    if "pages" in (asked.scenarios or SCENARIOS):
        print("", *pages.lines(all_games(), asked.runs), sep="\n")


if __name__ == "__main__":
    main()
