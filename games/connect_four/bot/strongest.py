"""The hard bot's choice: a proven drop if the budget allows, and otherwise the most promising."""

from contextlib import suppress

from games.connect_four.bot.bitboards import CELLS
from games.connect_four.bot.lookahead import CERTAIN, Lookahead
from games.connect_four.bot.proof import Proof
from games.engine import Budget, Spent

QUICK_WIN_SHARE = 0.2
LOOKAHEAD_SHARES = ((20, 0.3), (12, 0.55), (0, 1.0))
"""The share of the budget for the lookahead, by the number of discs.

Proofs get the rest, and work only on a fuller grid.
"""


def best_drop(own: int, other: int, drops: list[int], budget: Budget) -> int:
    """Choose one of the safe `drops`. The mover must have no immediate win."""
    budget.allow(QUICK_WIN_SHARE)
    with suppress(Spent):
        if disc := _quickest_win(own, other, drops, budget):
            return disc

    discs = (own | other).bit_count()
    budget.allow(next(share for least, share in LOOKAHEAD_SHARES if discs >= least))
    lookahead = Lookahead(budget, own, other, drops)
    lookahead.deepen()
    if abs(lookahead.value) > CERTAIN:
        return lookahead.ranked[0]

    budget.allow(1)
    return _best_proven(own, other, lookahead, budget)


def _quickest_win(own: int, other: int, drops: list[int], budget: Budget) -> int | None:
    discs = (own | other).bit_count()
    for horizon in range(discs + 3, CELLS + 1, 2):
        proof = Proof(budget, discs % 2, horizon)
        for disc in drops:
            if proof.succeeds(own, other, disc):
                return disc
    return None


def _best_proven(own: int, other: int, lookahead: Lookahead, budget: Budget) -> int:
    """Choose a proven win, a proven draw, or else the best drop that is not proven to lose."""
    side = (own | other).bit_count() % 2
    attack, defence = Proof(budget, side), Proof(budget, 1 - side)
    hopeful = lookahead.value > 0
    held = None
    for disc in lookahead.ranked:
        try:
            # Try the likelier result first. It is cheaper to prove, and may make the other proof
            # unnecessary.
            if not hopeful and not held:
                if not defence.succeeds(own, other, disc):
                    continue
                held = disc
            if attack.succeeds(own, other, disc):
                return disc
            if not held and defence.succeeds(own, other, disc):
                held = disc
        except Spent:
            return held or disc
    return held or lookahead.ranked[0]
