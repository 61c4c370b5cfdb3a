"""Times a spectator's visits to a table of each game on slow 4G, and prints a table in Markdown."""

import argparse
import statistics
import tempfile
from collections.abc import Sequence
from typing import NamedTuple

from benchmarks.pages.visits import Visit, first_and_return_visit, table_under_way
from games.engine import all_games
from tests.support.servers.server import Server


class Target(NamedTuple):
    seconds: float
    requests: int
    kib: int


TARGETS = {"first": Target(2, 40, 170), "return": Target(1, 8, 30)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.pages", description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", default=list(all_games()))
    parser.add_argument("--runs", type=int, default=3, help="for each median (3)")
    parser.add_argument("--steps", type=int, default=20, help="played before the visit (20)")
    parser.add_argument("--language", default="en", help="the browser's (en)")
    parser.add_argument("--requests", action="store_true", help="list each visit's requests")
    asked = parser.parse_args()

    print("| Game | Visit | First frame | Board drawn | Requests | KiB | Met |")
    print("|---|---|--:|--:|--:|--:|---|")
    with tempfile.TemporaryDirectory(prefix="parlour-pages-") as folder:
        server = Server(folder).start()
        try:
            for game in asked.games:
                path = table_under_way(server, game, asked.steps)
                runs = [
                    first_and_return_visit(server, path, asked.language) for _ in range(asked.runs)
                ]
                for kind, visits in zip(TARGETS, zip(*runs, strict=True), strict=True):
                    print(_row(game, kind, visits), flush=True)
                    if asked.requests:
                        print(*visits[0].requests, sep="\n")
        finally:
            server.kill()


def _row(game: str, kind: str, visits: Sequence[Visit]) -> str:
    frame = statistics.median(visit.frame_seconds for visit in visits)
    board = statistics.median(visit.board_seconds for visit in visits)
    requests = statistics.median_high(len(visit.requests) for visit in visits)
    kib = statistics.median(visit.kib for visit in visits)
    target = TARGETS[kind]
    is_met = board <= target.seconds and requests <= target.requests and kib <= target.kib
    figures = f"{frame:.2f} s | {board:.2f} s | {requests} | {kib:.0f}"
    return f"| {game} | {kind} | {figures} | {'yes' if is_met else '**no**'} |"


if __name__ == "__main__":
    main()
