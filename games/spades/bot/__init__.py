"""The bots of Spades. Each sees only its own view.

`medium` plays by rules of thumb. `easy` bids roughly, and plays most of its cards at random. `hard`
imagines the other hands, and tries its cards against them.
"""

from games.engine import Decision, Rng
from games.spades.bot import bidding, rules_of_thumb, sampling
from games.spades.bot.table import CARDS, Table
from games.spades.types import Move, Options, View

EASY_SHARE_AT_RANDOM = 0.6


def choose(decision: Decision[Options, View, Move], level: str, rng: Rng) -> Move:
    seat, view, moves = decision.seat, decision.view, decision.prompt.moves
    if len(moves) == 1:
        return moves[0]
    if decision.prompt.kind == "bid":
        # The bids are listed from 0, and the partner's may have left room for only a few.
        return moves[min(_bid(seat, view, level, rng), len(moves) - 1)]
    if level == "easy" and rng.random() < EASY_SHARE_AT_RANDOM:
        return rng.choice(moves)
    if level == "hard":
        playable = [move.card for move in moves if move.card]
        return Move(card=sampling.best_card(seat, view, playable, rng))
    return Move(card=CARDS[rules_of_thumb.choose(Table.seen_by(seat, view))])


def _bid(seat: int, view: View, level: str, rng: Rng) -> int:
    if level == "hard":
        return bidding.careful_bid(seat, view)
    if level == "medium":
        return bidding.plain_bid(seat, view)
    return max(1, bidding.count_winners(view.hand or []) + rng.choice((-1, 0, 1)))
