"""What rolling on is worth to a player who wants the most points per turn.

The worth of a roll depends on the worth of later ones, which always have more points at stake. So
a table is filled from a high stake downwards, and each entry needs only entries already made.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod

from games.dice.scoring import FACES, Faces, score

STEP = 5
"""Every score is a multiple of this."""

BEST_KEEP = 700
"""Two royal flushes."""

SPAN = 1000
"""The range of stakes that one table answers for."""

HORIZON = 2500
"""How far past its span a table looks. Looking further changes no entry by 0.0001 points."""


def worth_of_rolling(left: int, stake: int, dice: int, hot_dice: bool) -> float:
    """The points that the turn will bank on average, if `left` dice are rolled for `stake`."""
    span, offset = divmod(stake, SPAN)
    return _table(dice, hot_dice, span * SPAN)[left][offset // STEP]


class _Throw:
    """Every way that throwing `count` dice can score.

    Rolls that offer the same results are one kind, and a set of kinds is the bits of an integer.
    Ten dice have over a thousand kinds, and this spares a loop over them for each entry.
    """

    def __init__(self, count: int) -> None:
        ways: Counter[tuple[int, ...]] = Counter()
        for roll in combinations_with_replacement(FACES, count):
            ways[_best_by_size(roll)] += _orders(roll)
        self._chances = [orders / len(FACES) ** count for orders in ways.values()]
        self._known_chances: dict[int, float] = {}
        self._offers: dict[tuple[int, int], int] = defaultdict(int)
        for kind, best in enumerate(ways):
            for size, points in enumerate(best):
                if points:
                    self._offers[count - size, points // STEP] |= 1 << kind

    def worth(self, best: Sequence[Sequence[float]], step: int) -> float:
        """The average worth of each roll's best result, given `best[dice left][stake in steps]`."""
        results = [(best[left][step + gain], kinds) for (left, gain), kinds in self._offers.items()]
        results.sort(reverse=True)
        total, undecided, known = 0.0, -1, self._known_chances
        for worth, kinds in results:
            if choosing := kinds & undecided:
                undecided ^= choosing
                total += worth * (known.get(choosing) or self._chance(choosing))
        return total

    def _chance(self, kinds: int) -> float:
        chance, rest = 0.0, kinds
        while rest:
            kind = rest.bit_length() - 1
            chance += self._chances[kind]
            rest ^= 1 << kind
        self._known_chances[kinds] = chance
        return chance


_throw = cache(_Throw)


@lru_cache(maxsize=64)
def _table(dice: int, hot_dice: bool, lowest: int) -> list[Sequence[float]]:
    steps = (SPAN + HORIZON) // STEP
    banked = [float(lowest + STEP * step) for step in range(steps + BEST_KEEP // STEP)]
    rolling = [[0.0] * steps for _ in range(dice + 1)]
    best = [list(banked) for _ in range(dice + 1)]
    if hot_dice:
        best[0] = best[dice]
    for step in reversed(range(steps)):
        for left in range(1, dice + 1):
            rolling[left][step] = worth = _throw(left).worth(best, step)
            best[left][step] = max(worth, banked[step])
    return [array("d", row[: SPAN // STEP]) for row in rolling]


@cache
def _best_by_size(roll: Faces) -> tuple[int, ...]:
    """The most points for keeping no die, one die and so on; 0 where nothing can be kept."""
    one_fewer = (roll[:i] + roll[i + 1 :] for i in map(roll.index, set(roll)))
    smaller = zip(*map(_best_by_size, one_fewer), strict=True)
    return (*map(max, smaller), score(roll) or 0)


def _orders(roll: Faces) -> int:
    return factorial(len(roll)) // prod(factorial(roll.count(face)) for face in FACES)
