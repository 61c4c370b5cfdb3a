"""Which rolls bust, and how often."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from games.dice.scoring import COMBINATIONS, FACES, rolls

_SCORING = [Counter(combination) for combination in COMBINATIONS]


def is_bust(roll: Iterable[int]) -> bool:
    counts = Counter(roll)
    return not any(combination <= counts for combination in _SCORING)


@cache
def bust_chance(dice: int) -> float:
    ways = sum(orders for roll, orders in rolls(dice) if is_bust(roll))
    return float(ways / len(FACES) ** dice)
