"""Asks the hard Connect Four bot for a move in solved positions, and has a solver judge it.

Run it in the judge's environment (see `judge.py`), from the project's folder:
`python -m benchmarks.positions FOLDER`.
"""

import argparse
import random
import re
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.judge import Judge
from games.connect_four import bot
from games.engine import Budget, IllegalMove, Match

TARGETS = {"L3_R1": 1, "L2_R1": 1, "L2_R2": 0.95, "L1_R1": 0.95, "L1_R2": 0.85, "L1_R3": 0.7}
CLOCKS = {"wall": time.perf_counter, "cpu": time.thread_time}


@dataclass
class Solved:
    columns: list[int]
    match: Match
    result: int
    """1, 0 or -1 as the player to move wins, draws or loses."""


@dataclass
class Tally:
    kept: int = 0
    hurried: int = 0
    """The moves that the clock cut short. With none, every run has the same result."""
    seconds: list[float] = field(default_factory=list)


def read(path: Path) -> list[Solved]:
    """The positions that are not lost. A line is the columns played, then the mover's score."""
    positions = []
    for number, line in enumerate(path.read_text(errors="replace").splitlines(), 1):
        if not line.strip():
            continue
        if not (parts := re.fullmatch(r"\s*([1-7]{0,41})\s+(-?[0-9]{1,2})\s*", line)):
            raise ValueError(f"{path}, line {number}: expected columns 1 to 7, then a score")
        columns, score = [int(column) for column in parts[1]], int(parts[2])
        if not (match := _played(columns)):
            raise ValueError(f"{path}, line {number}: not a game in progress")
        if score >= 0:
            positions.append(Solved(columns, match, min(score, 1)))
    return positions


def _played(columns: Sequence[int]) -> Match | None:
    match = Match.start("connect_four", options={"rounds": 1})
    for turn, column in enumerate(columns):
        try:
            match = match.play(turn % 2, {"column": column})
        except IllegalMove:
            return None
        if match.outcome:
            return None
    return match


def examine(
    positions: Sequence[Solved], result: Callable[[list[int]], int], clock: Callable[[], float]
) -> Tally:
    """Count the moves that keep a win a win, or a draw a draw."""
    tally, rng = Tally(), random.Random(0)
    for position in positions:
        decision = position.match.decision(len(position.columns) % 2)
        start, budget = clock(), Budget(bot.WORK, clock)
        move = bot.hard(decision, rng, budget)
        tally.seconds.append(clock() - start)
        tally.hurried += budget.hurried
        tally.kept += -result([*position.columns, move.column]) >= position.result
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Try the hard Connect Four bot on solved positions."
    )
    parser.add_argument("folder", type=Path, help="holds the sets, such as Test_L1_R1.txt")
    parser.add_argument("--sets", nargs="+", choices=TARGETS, help="default: all in the folder")
    parser.add_argument("--limit", type=int, help="positions from each set (default: all)")
    parser.add_argument("--skip", type=int, default=0, help="leave out each set's first so many")
    parser.add_argument(
        "--clock", choices=CLOCKS, default="wall", help="cpu suits a busy machine (default: wall)"
    )
    given = parser.parse_args()
    if given.skip < 0 or (given.limit is not None and given.limit < 1):
        parser.error("--limit must be at least 1, and --skip at least 0")
    try:
        sets = {
            name: positions
            for name in given.sets or TARGETS
            for path in sorted(given.folder.glob(f"*{name}*"))[:1]
            if (positions := read(path)[given.skip :][: given.limit])
        }
    except (OSError, ValueError) as error:
        parser.error(str(error))
    if not sets:
        parser.error(f"no positions to try in {given.folder}")

    judge = Judge()
    print(f"| Set | Kept | Share | Target | Mean ({given.clock} time) | Longest | Cut short |")
    print("|---|---|---|---|---|---|---|")
    for name, positions in sets.items():
        tally = examine(positions, judge.result, CLOCKS[given.clock])
        share = tally.kept / len(positions)
        print(
            f"| {name} | {tally.kept} of {len(positions)} | {share:.1%} "
            f"| {TARGETS[name]:.0%}{'' if share >= TARGETS[name] else ', missed'} "
            f"| {statistics.mean(tally.seconds) * 1000:.0f} ms "
            f"| {max(tally.seconds) * 1000:.0f} ms | {tally.hurried} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
