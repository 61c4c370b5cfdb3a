"""Answers one question exactly: can this side force a four before the grid holds so many discs?"""

from games.connect_four.bot.bitboards import (
    CELLS,
    CENTRE_FIRST,
    GRID,
    ODD_ROWS,
    playable,
    safe_drops,
    threats,
)
from games.connect_four.bot.evaluation import evaluate
from games.engine import Budget

EVALUATED_ORDER_FROM = 12
"""With at least this many discs to drop, sorting the moves by evaluation pays for itself."""


class Proof:
    def __init__(self, budget: Budget, attacker: int, horizon: int = CELLS) -> None:
        """The attacker, 0 for the starter or 1, needs a four by disc number `horizon`."""
        self._spend = budget.spend
        self._attacker = attacker
        self._horizon = horizon
        self._known: dict[int, bool] = {}

    def succeeds(self, own: int, other: int, disc: int) -> bool:
        """Return whether a drop lets the attacker force a four, or the defender prevent one."""
        own |= disc
        return not self._prevails(other, own, threats(own) & ~other, (own | other).bit_count())

    def _prevails(self, own: int, other: int, dangers: int, discs: int) -> bool:
        """Return whether any drop succeeds for the mover, who must have no immediate win."""
        taken = own | other
        drops = safe_drops(taken, dangers)
        turn, left = discs & 1, self._horizon - discs
        attacking = turn == self._attacker
        if not drops:
            return not attacking and left < 2
        if left < 4 - attacking:
            return not attacking
        key = own + taken
        known = self._known.get(key)
        if known is not None:
            return known
        self._spend()

        if not turn:
            # The follower can answer each disc on top of it, or where that cell is on an odd row,
            # in another column of odd height. That leaves the starter these cells at the most.
            most = own | (ODD_ROWS | playable(taken)) & ~other
            if not threats(most) & most:
                rest = GRID ^ most
                if attacking or (self._horizon == CELLS and threats(rest) & rest):
                    return False

        free = GRID ^ taken
        evaluated = left >= EVALUATED_ORDER_FROM and drops & drops - 1
        options = []
        for rank, column in enumerate(CENTRE_FIRST):
            if disc := drops & column:
                after = own | disc
                made = threats(after) & free
                if self._known.get(other + taken + disc) is False:
                    return True
                promise = 100 * made.bit_count()
                if evaluated:
                    if turn:
                        promise -= evaluate(other, after, dangers & ~disc, made)
                    else:
                        promise += evaluate(after, other, made, dangers & ~disc)
                options.append((-promise, rank, after, made))
        options.sort()
        for _, _, after, made in options:
            if not self._prevails(other, after, made, discs + 1):
                self._known[key] = True
                return True
        self._known[key] = False
        return False
