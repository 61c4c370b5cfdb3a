"""What rolling on is worth to a player who wants the most points per turn.

The worth of a roll depends on the worth of later ones, which always have more points at stake. So
a table is filled from a high stake downwards, and each entry needs only entries already made.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from games.dice.scoring import FACES, Faces, rolls, score

STEP = 5
"""Every score is a multiple of this."""

BEST_KEEP = 700
"""Two royal flushes."""

SPAN = 1000
"""The range of stakes that one table covers."""

HORIZON = 2500
"""How far past its span a table looks. Looking further changes no entry by 0.0001 points."""

MANY_DICE = 7
STRIDE = 5
"""Throws of many dice are slow, so a rough table evaluates only one stake in this many."""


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
        for roll, orders in rolls(count):
            ways[_best_by_size(roll)] += orders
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

    def choices(
        self, best: Sequence[Sequence[float]], step: int
    ) -> Iterator[tuple[int, int, float]]:
        """The results that `worth` settles on, as dice left, stake in steps, and chance."""
        undecided = -1
        for left, gain in sorted(self._offers, key=lambda o: -best[o[0]][step + o[1]]):
            if choosing := self._offers[left, gain] & undecided:
                undecided ^= choosing
                yield left, step + gain, self._known_chances.get(choosing) or self._chance(choosing)

    def _chance(self, kinds: int) -> float:
        chance, rest = 0.0, kinds
        while rest:
            kind = rest.bit_length() - 1
            chance += self._chances[kind]
            rest ^= 1 << kind
        self._known_chances[kinds] = chance
        return chance


_throw = cache(_Throw)


def solve_turn(
    dice: int, hot_dice: bool, banked: Sequence[float], steps: int, rough_from: int = 0
) -> list[list[float]]:
    """The worth of rolling, as `[dice left][stake in steps]`, given that of banking each stake.

    A bust is worth 0, and a stake of `steps` or more is always banked. `banked` must reach a best
    keep beyond that. For many dice, most stakes from `rough_from` up are estimated.
    """
    rolling = [[0.0] * steps for _ in range(dice + 1)]
    best = [list(banked) for _ in range(dice + 1)]
    if hot_dice:
        best[0] = best[dice]
    for step in reversed(range(steps)):
        gap = -step % STRIDE if rough_from <= step < steps - 2 * STRIDE else 0
        for left in range(1, dice + 1):
            row = rolling[left]
            if gap and left >= MANY_DICE:
                near, far = row[step + gap], row[step + gap + STRIDE]
                row[step] = near - (far - near) * gap / STRIDE
            else:
                row[step] = _throw(left).worth(best, step)
            best[left][step] = max(row[step], banked[step])
    return rolling


def turn_endings(dice: int, hot_dice: bool) -> tuple[list[float], list[float]]:
    """In a turn played for the most points, the chances of banking and of losing each stake.

    Stakes are in steps, and those of `SPAN` or more count as banked.
    """
    steps, stakes = SPAN // STEP, range((SPAN + BEST_KEEP) // STEP)
    rolling = solve_turn(dice, hot_dice, [STEP * stake for stake in stakes], steps)
    best = [[max(STEP * s, row[s] if s < steps else 0) for s in stakes] for row in rolling]
    if hot_dice:
        best[0] = best[dice]
    banks, busts = [0.0] * len(stakes), [0.0] * len(stakes)
    throws = [[0.0] * steps for _ in range(dice + 1)]
    throws[dice][0] = 1.0
    for step in range(steps):
        for count in range(1, dice + 1):
            if (reached := throws[count][step]) < 1e-7:
                continue
            busts[step] += reached
            for left, stake, chance in _throw(count).choices(best, step):
                busts[step] -= reached * chance
                if best[left][stake] > STEP * stake:
                    throws[left or dice][stake] += reached * chance
                else:
                    banks[stake] += reached * chance
    return banks, busts


@lru_cache(maxsize=64)
def _table(dice: int, hot_dice: bool, lowest: int) -> list[Sequence[float]]:
    steps = (SPAN + HORIZON) // STEP
    banked = [float(lowest + STEP * step) for step in range(steps + BEST_KEEP // STEP)]
    rolling = solve_turn(dice, hot_dice, banked, steps, rough_from=SPAN // STEP)
    return [array("d", row[: SPAN // STEP]) for row in rolling]


@cache
def _best_by_size(roll: Faces) -> tuple[int, ...]:
    """The most points for keeping no die, one die and so on; 0 where nothing can be kept."""
    one_fewer = (roll[:i] + roll[i + 1 :] for i in map(roll.index, set(roll)))
    smaller = zip(*map(_best_by_size, one_fewer), strict=True)
    return (*map(max, smaller), score(roll) or 0)
