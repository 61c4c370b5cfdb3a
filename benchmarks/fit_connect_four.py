"""Fits the weights of the hard Connect Four bot, and rewrites its `weights.py`.

It plays seeded random openings, has the judge solve them, and runs a logistic regression from
their patterns to their results. Run it in the judge's environment, from the project's folder:
`python -m benchmarks.fit_connect_four`.
"""

import importlib
import random
import textwrap
from collections.abc import Iterator
from pathlib import Path

from benchmarks.judge import Judge
from games.connect_four.bot import weights
from games.connect_four.bot.bitboards import column_of, each, playable, safe_drops, threats
from games.connect_four.bot.evaluation import PATTERNS, patterns

SAMPLES = {11: 15_000, 12: 45_000, 15: 1500, 16: 2000} | dict.fromkeys(range(17, 29), 3000)
"""By the number of discs. The judge looks up 12 discs in a book, and is slowest just past that."""
LIKING = (2, 3, 4, 6, 4, 3, 2)
"""How often each column is played: the centre most, as in real games."""
STEPS = 250
SHRINKAGE = 1.0


def random_position(discs: int, rng: random.Random) -> tuple[list[int], int, int]:
    """Columns played, and the starter's and follower's discs. The next move is not forced."""
    while True:
        columns: list[int] = []
        own = other = 0
        while drops := list(each(safe_drops(own | other, threats(other) & ~own))):
            if len(columns) == discs:
                if threats(other) & playable(own | other):
                    break
                return (columns, other, own) if discs % 2 else (columns, own, other)
            [disc] = rng.choices(drops, [LIKING[column_of(drop) - 1] for drop in drops])
            columns.append(column_of(disc))
            own, other = other, own | disc


def examples(judge: Judge) -> Iterator[tuple[list[int], float]]:
    """Each position's patterns, and the starter's share of the point."""
    rng = random.Random(0)
    for discs, count in SAMPLES.items():
        print(f"solving {count} positions of {discs} discs", flush=True)
        for _ in range(count):
            columns, starter, follower = random_position(discs, rng)
            found = patterns(
                starter,
                follower,
                threats(starter) & ~(starter | follower),
                threats(follower) & ~(starter | follower),
            )
            yield found, (1 + judge.result(columns) * (-1) ** discs) / 2


def fit(found: list[list[int]], shares: list[float]) -> list[int]:
    """Gradient descent with momentum, each step scaled by how common the pattern is."""
    numpy = importlib.import_module("numpy")
    rows = numpy.repeat(numpy.arange(len(found)), [len(numbers) for numbers in found])
    numbers, wanted = numpy.concatenate(found), numpy.array(shares)
    rate = 0.12 / (numpy.bincount(numbers, minlength=PATTERNS) + 10)
    fitted, speed = numpy.zeros(PATTERNS), numpy.zeros(PATTERNS)
    for _ in range(STEPS):
        guessed = 1 / (1 + numpy.exp(-numpy.bincount(rows, (fitted + 0.95 * speed)[numbers])))
        slope = numpy.bincount(numbers, (guessed - wanted)[rows], PATTERNS) + SHRINKAGE * fitted
        speed = 0.95 * speed - rate * slope
        fitted += speed
    right = (guessed > 0.5) == (wanted > 0.5)
    print(f"the winner is named in {right[wanted != 0.5].mean():.1%} of the decided positions")
    return [round(100 * weight) for weight in fitted]


def main() -> None:
    found, shares = zip(*examples(Judge()), strict=True)
    listed = ", ".join(map(str, fit(list(found), list(shares)))) + ","
    body = textwrap.fill(listed, 100, initial_indent=" " * 4, subsequent_indent=" " * 4)
    Path(weights.__file__).write_text(
        '"""The worth of each pattern. Written by `python -m benchmarks.fit_connect_four`."""\n\n'
        f"WEIGHTS: tuple[int, ...] = (\n{body}\n)  # fmt: skip\n"
    )


if __name__ == "__main__":
    main()
