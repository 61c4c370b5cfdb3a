"""An alpha-beta search that goes one move deeper at a time, until its budget is spent."""

from collections import defaultdict
from collections.abc import Sequence

from games.checkers.bot.evaluation import evaluate
from games.checkers.positions import Position, Route, after, captures, is_quiet, steps
from games.checkers.types import MAX_QUIET_MOVES
from games.engine import Budget, Spent

WIN = 100_000
"""A win is worth this, less the number of moves to it."""
DECIDED = WIN - 1_000
DRAW = 0
# Moves that come later than this in the order are first tried one move less deep.
PROMISING_MOVES = 3


class Search:
    """The search for one move. Every value is for the seat that is to move in its position."""

    def __init__(self, position: Position, earlier: Sequence[Position], budget: Budget) -> None:
        self._root, self._quiet, self._budget = position, len(earlier), budget
        self._visited = {position, *earlier}
        """In the game, and on the way to the position being searched."""
        self._known: dict[Position, tuple[int, int, int, Route]] = {}
        """The depth searched, the least and the most that it is worth, and the best move."""
        self._merit: defaultdict[Route, int] = defaultdict(int)
        """How often a move has been the best elsewhere, which makes it worth trying early."""

    def best(self, choices: list[Route], max_depth: int) -> Route:
        if len(choices) == 1:
            return choices[0]
        try:
            for depth in range(1, max_depth + 1):
                if abs(self._put_best_first(choices, depth)) > DECIDED:
                    break
        except Spent:
            pass
        return choices[0]

    def _put_best_first(self, choices: list[Route], depth: int) -> int:
        """Reorder as it goes, so that a search that is cut short still counts for something."""
        best = -WIN
        for place, route in enumerate(list(choices)):
            quiet = self._quiet + 1 if is_quiet(self._root, route) else 0
            reached = after(self._root, route)
            if place and -self._value(reached, depth - 1, -best - 1, -best, 1, quiet) <= best:
                continue
            value = -self._value(reached, depth - 1, -WIN, -best, 1, quiet)
            if value > best:
                best = value
                choices.insert(0, choices.pop(place))
        return best

    def _value(
        self, position: Position, depth: int, floor: int, ceiling: int, ply: int, quiet: int
    ) -> int:
        """`ply` counts the moves from the root, and `quiet` those towards the 40-move draw."""
        self._budget.spend()
        # A first repetition counts as the draw, since whoever wanted it can repeat it again.
        if quiet and position in self._visited:
            return DRAW
        forced = captures(position)
        choices = forced or steps(position)
        if not choices:
            return ply - WIN
        if quiet >= MAX_QUIET_MOVES:
            return DRAW
        # A position is never judged in the middle of an exchange.
        if depth <= 0 and not forced:
            return evaluate(position)

        ordered = list(choices)
        if len(ordered) > 1:
            ordered.sort(key=self._merit.__getitem__, reverse=True)
        if known := self._known.get(position):
            searched, least, most, first = known
            if searched >= depth:
                if least >= ceiling or least == most:
                    return least
                if most <= floor:
                    return most
            ordered.remove(first)
            ordered.insert(0, first)

        # A move that is the only one costs no depth.
        deeper = depth - 1 if len(ordered) > 1 else depth
        best, best_route, bar = -WIN, ordered[0], floor
        self._visited.add(position)
        for place, route in enumerate(ordered):
            reached = after(position, route)
            count = quiet + 1 if is_quiet(position, route) else 0
            # Most moves are worse than the first, and a narrow search shows that more cheaply.
            value = bar + 1
            if place >= PROMISING_MOVES and depth > 2 and not forced:
                value = -self._value(reached, deeper - 1, -bar - 1, -bar, ply + 1, count)
            elif place and ceiling > bar + 1:
                value = -self._value(reached, deeper, -bar - 1, -bar, ply + 1, count)
            if value > bar:
                value = -self._value(reached, deeper, -ceiling, -bar, ply + 1, count)
            if value > best:
                best, best_route, bar = value, route, max(bar, value)
                if best >= ceiling:
                    self._merit[route] += depth * depth
                    break
        self._visited.discard(position)

        # A win's value depends on how far the root is, so only a bound that holds anywhere is kept.
        least = min(best, DECIDED) if best > max(floor, -DECIDED) else -WIN
        most = max(best, -DECIDED) if best < min(ceiling, DECIDED) else WIN
        self._known[position] = depth, least, most, best_route
        return best
