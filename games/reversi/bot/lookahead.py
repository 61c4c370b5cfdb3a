"""A search of the next few moves, which judges the positions that it reaches by `estimate`."""

from collections.abc import Iterator
from contextlib import suppress

from games.engine import Budget, Spent
from games.reversi.bitboards import NAMES, each, playable, turned_by
from games.reversi.bot.evaluation import WIN, estimate, final_worth

UNBOUNDED = 2 * WIN
SORTING_DEPTH = 3
"""From this depth, it pays to estimate each move's position in order to try the best first."""


class Lookahead:
    """Negamax with alpha-beta pruning, one move deeper at a time.

    Pruning works best when good moves come first, so each pass learns an order for the next.
    """

    def __init__(self, budget: Budget, own: int, other: int, squares: list[int]) -> None:
        self.ranked = list(squares)
        """The legal squares, with the best so far first."""
        self._budget, self._own, self._other = budget, own, other
        self._best_in: dict[tuple[int, int], int] = {}
        """The square that was best when a position was last searched."""
        self._credit = [dict.fromkeys(NAMES, 0), dict.fromkeys(NAMES, 0)]
        """How often each square has been best, at even depths and at odd ones."""

    def deepen(self, max_depth: int) -> None:
        """Improve `ranked` until this depth is reached or the budget is spent."""
        with suppress(Spent):
            for depth in range(max_depth):
                self._rank(depth)
                # The next pass reaches each player's turns at depths of the other parity.
                self._credit.reverse()

    def _rank(self, depth: int) -> None:
        floor = -UNBOUNDED
        for square in list(self.ranked):
            worth = self._worth_after(square, self._own, self._other, depth, floor, UNBOUNDED)
            if worth > floor:
                floor = worth
                self.ranked.remove(square)
                self.ranked.insert(0, square)

    def _worth_after(
        self, square: int, own: int, other: int, depth: int, floor: int, ceiling: int
    ) -> int:
        """The worth of playing this square, seen `depth` moves beyond it."""
        self._budget.spend()
        turned = turned_by(square, own, other)
        own, other = own | turned | square, other ^ turned
        if not depth:
            return -estimate(other, own)
        return -self._worth(other, own, depth, -ceiling, -floor)

    def _worth(self, own: int, other: int, depth: int, floor: int, ceiling: int) -> int:
        """The worth of a position to its mover, if that is between `floor` and `ceiling`."""
        moves = playable(own, other)
        if not moves:
            if playable(other, own):
                return -self._worth(other, own, depth, -ceiling, -floor)
            return final_worth(own, other)
        best = 0
        for square in self._in_order(moves, own, other, depth):
            worth = self._worth_after(square, own, other, depth - 1, floor, ceiling)
            if worth > floor:
                floor, best = worth, square
                if floor >= ceiling:
                    break
        if best:
            self._best_in[own, other] = best
            self._credit[depth % 2][best] += depth
        return floor

    def _in_order(self, moves: int, own: int, other: int, depth: int) -> Iterator[int]:
        """The likeliest squares first. The first often makes sorting the others unnecessary."""
        if known := self._best_in.get((own, other), 0):
            yield known
        rest = each(moves ^ known)
        if depth < SORTING_DEPTH:
            yield from sorted(rest, key=self._credit[depth % 2].__getitem__, reverse=True)
        else:
            yield from sorted(
                rest,
                key=lambda square: -self._worth_after(square, own, other, 0, -UNBOUNDED, UNBOUNDED),
            )
