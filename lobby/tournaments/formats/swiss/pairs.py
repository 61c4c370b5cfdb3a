"""Pairing a Swiss round between two, by weighted matching.

One matching over hundreds of entries would take many seconds. So a quick draft finds some legal
pairing, and the matching then finds the best one within each block of neighbouring pairs. A field
that fits in one block gets the best pairing that there is.
"""

from collections.abc import Callable, Sequence
from itertools import combinations, groupby

from lobby.tournaments.formats.swiss.field import SEAT_LIMIT, Field
from lobby.tournaments.formats.types import Round

Pair = tuple[int, int]
"""Two positions in a `_LineUp`, the lower one first."""

WHOLE_FIELD_PAIRS = 32
"""A field of up to this many pairs is matched as one block."""
BLOCK_PAIRS = 10

# What a pair costs. Each of these outweighs any sum of those below it.
BYE_COST = 10**16
SCORE_COST = 10**9
SEAT_COST = 10**5
SAME_HALF_COST = 4


def pair_round(field: Field) -> Round | None:
    """Return the next round, or None if the rules allow none."""
    line_up = _LineUp(field)
    pairs = _draft(line_up)
    if pairs is None:
        return None
    if len(pairs) <= WHOLE_FIELD_PAIRS:
        return line_up.round_of(_improved(pairs, line_up))
    # The second pass has its blocks across the borders of the first's.
    for offset in (0, BLOCK_PAIRS // 2):
        pairs.sort(key=sum)
        for start in range(offset, len(pairs), BLOCK_PAIRS):
            block = slice(start, start + BLOCK_PAIRS)
            pairs[block] = _improved(pairs[block], line_up)
    return line_up.round_of(pairs)


class _LineUp:
    """The entries in an order in which 0 would ideally meet 1, 2 would meet 3, and so on.

    In an odd field, there is one more position at the end, and to meet that is to have the bye.
    """

    def __init__(self, field: Field) -> None:
        self.field = field
        resting = field.next_for_a_bye[: field.bye_count]
        playing = [entry for entry in field.ranked if entry not in resting]
        self.entries = _top_against_bottom(playing, field) + resting
        self.bye = len(self.entries)
        self.positions = range(len(self.entries) + field.bye_count)
        self._half_points = [round(2 * field.points[entry]) for entry in self.entries]
        self._leans = [field.lean(entry) for entry in self.entries]
        without_a_bye = [entry for entry in field.next_for_a_bye if not field.byes[entry]]
        self._turn_for_a_bye = {
            entry: turn for turn, entry in enumerate(without_a_bye or field.next_for_a_bye)
        }

    def cost(self, one: int, other: int) -> int | None:
        """Return how far a pair is from the ideal, or None if the rules forbid it."""
        if self.bye in (one, other):
            turn = self._turn_for_a_bye.get(self.entries[min(one, other)])
            return None if turn is None else turn * BYE_COST
        if not self.field.may_meet(self.entries[one], self.entries[other]):
            return None
        cost = SCORE_COST * (self._half_points[one] - self._half_points[other]) ** 2
        if self._leans[one] * self._leans[other] > 0:
            cost += SEAT_COST * min(abs(self._leans[one]), abs(self._leans[other]))
        if one % 2 == other % 2:
            cost += SAME_HALF_COST
        return cost + abs(one // 2 - other // 2)

    def equal_cost(self, one: int, other: int) -> int | None:
        """Return the same cost for every pair that the rules allow, which is quick to match."""
        return None if self.cost(one, other) is None else 0

    def is_hard_to_pair(self, position: int) -> bool:
        if position == self.bye:
            return True
        return abs(self.field.balance[self.entries[position]]) >= SEAT_LIMIT

    def round_of(self, pairs: Sequence[Pair]) -> Round:
        entries = self.entries
        games = [(entries[one], entries[other]) for one, other in pairs if other != self.bye]
        byes = tuple(entries[one] for one, other in pairs if other == self.bye)
        return Round(tuple(self.field.table_for(*game) for game in games), byes)


def _top_against_bottom(ranked: Sequence[int], field: Field) -> list[int]:
    """Interleave the halves of each group on one score. An odd one out meets the next's best."""
    order: list[int] = []
    for _points, equals in groupby(ranked, key=field.points.__getitem__):
        group = list(equals)
        if len(order) % 2:
            order.append(group.pop(0))
        half = len(group) // 2
        for index in range(half):
            order += [group[index], group[half + index]]
        order += group[2 * half :]
    return order


def _draft(line_up: _LineUp) -> list[Pair] | None:
    """Give each in turn the best opponent still free, starting with those who have least choice."""
    free = sorted(
        line_up.positions, key=lambda each: (each != line_up.bye, not line_up.is_hard_to_pair(each))
    )
    pairs: list[Pair] = []
    left_over: list[int] = []
    while free:
        one = free.pop(0)
        offers = [(cost, other) for other in free if (cost := line_up.cost(one, other)) is not None]
        if offers:
            _cost, other = min(offers)
            free.remove(other)
            pairs.append((min(one, other), max(one, other)))
        else:
            left_over.append(one)
    return _fit_in(left_over, pairs, line_up) if left_over else pairs


def _fit_in(left_over: list[int], pairs: list[Pair], line_up: _LineUp) -> list[Pair] | None:
    """Undo ever more of the nearest pairs, and at last all, until those left over fit in too."""
    nearest = sorted(pairs, key=lambda pair: min(abs(a - b) for a in pair for b in left_over))
    count = len(left_over)
    while True:
        undone = [*left_over, *(position for pair in nearest[:count] for position in pair)]
        is_small = len(undone) <= 2 * WHOLE_FIELD_PAIRS
        matched = _match(undone, line_up.cost if is_small else line_up.equal_cost)
        if 2 * len(matched) == len(undone):
            return matched + nearest[count:]
        if count >= len(nearest):
            return None
        count *= 3


def _improved(pairs: Sequence[Pair], line_up: _LineUp) -> list[Pair]:
    if not any(line_up.cost(*pair) for pair in pairs):
        return list(pairs)
    return _match([position for pair in pairs for position in pair], line_up.cost)


def _match(positions: Sequence[int], cost_of: Callable[[int, int], int | None]) -> list[Pair]:
    """Return as many pairs as can be made, at the least cost in all."""
    # Loading networkx is slow, and a site may never hold a Swiss.
    import networkx  # noqa: PLC0415

    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from(
        (one, other, -cost)
        for one, other in combinations(sorted(positions), 2)
        if (cost := cost_of(one, other)) is not None
    )
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    return sorted((min(pair), max(pair)) for pair in matching)
