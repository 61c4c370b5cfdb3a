"""Times a spectator's visits to a table of each game on slow 4G, and prints a table in Markdown."""

import argparse

from benchmarks.pages import report
from games.engine import all_games


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.pages", description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", default=list(all_games()))
    parser.add_argument("--runs", type=int, default=3, help="for each median (3)")
    parser.add_argument(
        "--steps", type=int, default=report.USUAL_STEPS, help="played beforehand (%(default)s)"
    )
    parser.add_argument("--language", default="en", help="the browser's (en)")
    asked = parser.parse_args()
    for line in report.lines(asked.games, asked.runs, asked.steps, asked.language):
        print(line, flush=True)


if __name__ == "__main__":
    main()
