"""Lays out a rating's course for an SVG drawing, one step to the right for each game."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from lobby.ratings.models import RatingChange

LEFT, RIGHT, TOP, BOTTOM = 40, 352, 10, 130
STEPS = (25, 50, 100, 250, 500)
MAX_BANDS = 4


class Graph(NamedTuple):
    values: list[int]
    """Before the first game, and after each."""
    points: list[tuple[int, int]]
    rules: list[tuple[int, int]]
    """The level lines: a rating and its height."""
    lowest: int
    highest: int

    @property
    def line(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.points)

    @property
    def area(self) -> str:
        return f"{LEFT},{BOTTOM} {self.line} {RIGHT},{BOTTOM}"


def graph_of(changes: Sequence[RatingChange]) -> Graph | None:
    if not changes:
        return None
    values = [changes[0].before, *(change.after for change in changes)]
    lowest, highest = min(values), max(values)
    step = next((step for step in STEPS if highest - lowest <= step * MAX_BANDS), STEPS[-1])
    # A point beyond each end, so that a flat line has room on both sides.
    floor, ceiling = (lowest - 1) // step * step, math.ceil((highest + 1) / step) * step

    def height(value: int) -> int:
        return round(BOTTOM - (value - floor) / (ceiling - floor) * (BOTTOM - TOP))

    points = [
        (round(LEFT + index / len(changes) * (RIGHT - LEFT)), height(value))
        for index, value in enumerate(values)
    ]
    rules = [(value, height(value)) for value in range(floor, ceiling + 1, step)]
    return Graph(values, points, rules, lowest, highest)
