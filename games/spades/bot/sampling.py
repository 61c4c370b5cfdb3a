"""The play of `hard`: it imagines the other hands, and plays the deal out after each of its cards.

Everyone plays on by rules of thumb, and the end is scored by the real rules. So making the bid,
setting the opponents, covering a nil and avoiding bags are all weighed in points.
"""

from contextlib import suppress

from games.engine import Budget, Rng, Spent
from games.spades.bot import rules_of_thumb
from games.spades.bot.guessing import Guesser
from games.spades.bot.table import CARDS, NUMBERS, Table
from games.spades.scoring import BAG_LIMIT, is_decided, score_deal
from games.spades.tricks import partner_of, rank, suit
from games.spades.types import View

CARDS_PER_MOVE = 5000
"""The work of one move, in cards played."""
MAX_GUESSES = 30
BAG_COST = 7
"""What a bag costs towards a later penalty. It is under 10, since the game may end first."""
WIN_POINTS = 100
USUAL_CARD_POINTS = 1
"""A head start for the card of the rules of thumb, since a few guesses are easily misleading."""


def best_card(seat: int, view: View, playable: list[str], rng: Rng) -> str:
    table, guesser = Table.seen_by(seat, view), Guesser(seat, view)
    usual = CARDS[rules_of_thumb.choose(table)]
    rivals = [*guesser.unseen, *filter(None, view.table if table.count else [])]
    totals = dict.fromkeys(_distinct(playable, usual, rivals), 0.0)
    if len(totals) == 1:
        return usual
    bids, left = [bid or 0 for bid in view.bids], len(guesser.unseen) + len(view.hand or [])
    budget = Budget(CARDS_PER_MOVE)
    with suppress(Spent):
        for _ in range(MAX_GUESSES):
            while (hands := guesser.hands(rng)) is None:
                budget.spend(left)
            budget.spend(left * len(totals))
            totals[usual] += USUAL_CARD_POINTS
            for card in totals:
                trial = table.with_hands(hands)
                trial.play(NUMBERS[card])
                _play_out(trial, left - 1, seat, bids)
                totals[card] += _lead_in_points(seat % 2, view, bids, trial.taken)
    return max(totals, key=totals.__getitem__)


def _distinct(playable: list[str], usual: str, rivals: list[str]) -> list[str]:
    """One of each run of cards that no rival card lies between, beginning with the usual one."""
    runs: dict[tuple[str, int], str] = {}
    for card in [usual, *playable]:
        above = sum(suit(rival) == suit(card) and rank(rival) > rank(card) for rival in rivals)
        runs.setdefault((suit(card), above), card)
    return list(runs.values())


def _play_out(table: Table, cards: int, seat: int, bids: list[int]) -> None:
    """The seat itself sheds its winners once both teams have their tricks."""
    taken, partner = table.taken, partner_of(seat)
    for _ in range(cards):
        avoids_bags = (
            table.mover == seat
            and taken[0] + taken[2] >= bids[0] + bids[2]
            and taken[1] + taken[3] >= bids[1] + bids[3]
            and not table.nils[partner]
        )
        table.play(rules_of_thumb.duck(table) if avoids_bags else rules_of_thumb.choose(table))


def _lead_in_points(team: int, view: View, bids: list[int], taken: list[int]) -> float:
    """How far ahead a team is once the deal is scored."""
    scores, bags = [], []
    for each in (team, 1 - team):
        deal = score_deal(bids[each::2], taken[each::2], view.bags[each])
        scores.append(view.scores[each] + deal.points)
        bags.append((view.bags[each] + deal.for_bags) % BAG_LIMIT)
    lead = scores[0] - scores[1]
    if is_decided(scores, view.deal, view.target):
        return lead + WIN_POINTS * ((lead > 0) - (lead < 0))
    return lead - BAG_COST * (bags[0] - bags[1])
