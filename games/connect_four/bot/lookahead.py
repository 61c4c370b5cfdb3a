"""Ranks drops by an alpha-beta search that ends in the evaluation, one disc deeper each pass."""

from contextlib import suppress

from games.connect_four.bot.bitboards import CELLS, CENTRE_FIRST, GRID, safe_drops, threats
from games.connect_four.bot.evaluation import evaluate
from games.engine import Budget, Spent

WIN = 100_000
"""The number of discs at the end is subtracted from this, so that a sooner win is worth more."""
CERTAIN = WIN - 2 * CELLS
LATE = 2
"""Only this many of the best-looking drops get the full depth at once.

The rest are searched less deeply first.
"""
WORK_PER_POSITION = 3
"""A position here costs as much as three in a proof, because its drops are evaluated."""


class Lookahead:
    def __init__(self, budget: Budget, own: int, other: int, drops: list[int]) -> None:
        self.ranked = list(drops)
        """The best first."""
        self.value = 0
        """The value of the best drop, for the player to move."""
        self._own, self._other = own, other
        self._spend = budget.spend
        self._seen: dict[int, tuple[int, int, int, int]] = {}
        """By position: the depth searched, bounds on the value, and the mover's discs after."""

    def deepen(self) -> None:
        """Search until the budget is spent, or nothing is left to learn."""
        with suppress(Spent):
            for depth in range(1, CELLS - (self._own | self._other).bit_count()):
                self._rank(depth)
                if abs(self.value) > CERTAIN:
                    return

    def _rank(self, depth: int) -> None:
        other, best = self._other, -WIN
        for disc in list(self.ranked):
            after = self._own | disc
            made = threats(after) & ~(after | other)
            if best > -WIN and -self._search(other, after, made, depth, -best - 1, -best) <= best:
                continue
            value = -self._search(other, after, made, depth, -WIN, -best)
            if value > best:
                # Store this at once, because the budget may run out before the pass finishes.
                best = self.value = value
                self.ranked.remove(disc)
                self.ranked.insert(0, disc)

    def _search(
        self, own: int, other: int, dangers: int, depth: int, floor: int, ceiling: int
    ) -> int:
        """Negamax, for a mover who has no four in one. `dangers` are the opponent's threats."""
        taken = own | other
        discs, free = taken.bit_count(), GRID ^ taken
        drops = safe_drops(taken, dangers)
        if not drops:
            return discs + 2 - WIN if free else 0
        if not drops & drops - 1:
            # A forced drop costs no depth.
            made = threats(own | drops) & (free ^ drops)
            return -self._search(other, own | drops, made, depth, -ceiling, -floor)
        if depth <= 0:
            if discs & 1:
                return -evaluate(other, own, dangers, threats(own) & free)
            return evaluate(own, other, threats(own) & free, dangers)
        self._spend(WORK_PER_POSITION)

        searched, least, most, favourite = self._seen.get(own + taken, (0, -WIN, WIN, 0))
        if searched >= depth:
            if least >= ceiling or least == most:
                return least
            if most <= floor:
                return most
        options = []
        for rank, column in enumerate(CENTRE_FIRST):
            if disc := drops & column:
                after = own | disc
                made = threats(after) & (free ^ disc)
                if after == favourite:
                    promise = WIN
                elif depth == 1:
                    promise = made.bit_count()
                elif discs & 1:
                    promise = -evaluate(other, after, dangers & ~disc, made)
                else:
                    promise = evaluate(after, other, made, dangers & ~disc)
                options.append((-promise, rank, after, made))
        options.sort()

        best = -WIN
        for tried, (_, _, after, made) in enumerate(options):
            bar = max(floor, best)
            if tried >= LATE and depth > 2 and bar > -CERTAIN:
                value = -self._search(other, after, made, depth - 3, -bar - 1, -bar)
                if value <= bar:
                    best = max(best, value)
                    continue
            value = -self._search(other, after, made, depth - 1, -ceiling, -bar)
            if value > best:
                best, favourite = value, after
                if best >= ceiling:
                    break
        least, most = best if best > floor else -WIN, best if best < ceiling else WIN
        self._seen[own + taken] = depth, least, most, favourite
        return best
