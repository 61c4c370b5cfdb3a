"""The visits to a table of each game beside their targets, as Markdown."""

import statistics
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from benchmarks.pages.visits import Visit, first_and_return_visit, table_under_way
from tests.support.servers.server import Server

USUAL_STEPS = 20


class Target(NamedTuple):
    seconds: float
    """For the first frame, and for the board too."""
    requests: int
    kib: int


TARGETS = {"first": Target(2, 40, 170), "return": Target(1, 8, 30)}


def lines(
    games: Iterable[str], runs: int, steps: int = USUAL_STEPS, language: str = "en"
) -> Iterator[str]:
    yield "| Game | Visit | First frame | Board drawn | Requests | KiB | Met |"
    yield "|---|---|--:|--:|--:|--:|---|"
    with tempfile.TemporaryDirectory(prefix="parlour-pages-") as folder:
        server = Server(folder).start()
        try:
            for game in games:
                path = table_under_way(server, game, steps)
                pairs = [first_and_return_visit(server, path, language) for _ in range(runs)]
                for kind, visits in zip(TARGETS, zip(*pairs, strict=True), strict=True):
                    yield _row(game, kind, visits)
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
