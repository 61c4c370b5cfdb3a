"""Which rolls bust, and how often."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

from games.dice.scoring import COMBINATIONS, FACES

_SCORING = [Counter(combination) for combination in COMBINATIONS]


def is_bust(roll: Iterable[int]) -> bool:
    counts = Counter(roll)
    return not any(combination <= counts for combination in _SCORING)


@cache
def bust_chance(dice: int) -> float:
    busts = filter(is_bust, combinations_with_replacement(FACES, dice))
    ways = sum(factorial(dice) // prod(map(factorial, Counter(roll).values())) for roll in busts)
    return float(ways / len(FACES) ** dice)
