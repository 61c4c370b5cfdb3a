"""Which card to play, and when to pass."""

from collections.abc import Sequence

from games.engine import Rng
from games.skirmish.bot import worth
from games.skirmish.bot.guess import imagine
from games.skirmish.bot.trials import Trial, Trials
from games.skirmish.flow import PASS
from games.skirmish.types import Move, View

SAFE_LEAD = 25
"""At this lead or deficit, `medium` thinks a round is settled."""
COSTLY_LEAD = 16
"""A lead that usually takes the opponent two cards to overtake."""
MAX_EARLY_ROUND = 5
"""How many more turns `hard` counts on before the last round."""
FULL_HAND = 10
DRAWN_CARD = 25
"""A card more in hand, with the turn that is gained by waiting for it."""
COMMITTED = 10
"""With this much power on the board, a second round is worth fighting for."""


class Turn:
    """What both levels read from a view."""

    def __init__(self, view: View, seat: int, moves: Sequence[Move], rng: Rng) -> None:
        self.own, self.enemy = view.sides[seat], view.sides[1 - seat]
        self.lead = self.own.total - self.enemy.total
        self.spare_cards = self.own.hand_size - self.enemy.hand_size
        self.must_win = self.enemy.points == 1
        # A tie gives both a point, which wins the match for whoever is a point ahead.
        self.enough = 0 if self.own.points > self.enemy.points else 1
        self.state = imagine(view, seat, rng)
        self.seat, self._moves, self._rng = seat, moves, rng

    @property
    def is_won(self) -> bool:
        return self.enemy.passed and self.lead >= self.enough

    def ways(self, turns: int) -> list[Trial]:
        return Trials(self.seat, turns, self._rng).best_ways(self.state, self._moves)

    def is_worse_than_waiting(self, way: Trial) -> bool:
        return way.lead < self.lead + worth.promise(self.state.table, self.seat, 1)

    def turns_left(self) -> int:
        """A guess at how long the round will go on after this turn."""
        if self.enemy.passed:
            return 0
        cards = self.own.hand_size - 1
        return cards if self.must_win and self.own.points else min(cards, MAX_EARLY_ROUND)


def medium(turn: Turn) -> Move:
    """Plays what gains most at once, and leaves a round that looks settled."""
    if turn.is_won or (not turn.must_win and abs(turn.lead) >= SAFE_LEAD):
        return PASS
    best = max(turn.ways(0), key=lambda way: way.value)
    may_stand = turn.lead > 0 or not turn.must_win
    return PASS if may_stand and turn.is_worse_than_waiting(best) else best.move


def hard(turn: Turn) -> Move:
    """Spend as few cards as possible on each round, to have the better hand in the last."""
    if turn.is_won:
        return PASS
    ways = turn.ways(turn.turns_left())
    if turn.enemy.passed:
        return _catch_up(turn, ways)
    if not turn.must_win and _should_leave(turn, ways):
        return PASS
    best = max(ways, key=lambda way: _merit(turn, way))
    may_stand = turn.lead > 0 and turn.own.hand_size == 1
    return PASS if may_stand and turn.is_worse_than_waiting(best) else best.move


def _merit(turn: Turn, way: Trial) -> float:
    """A card that would do less than usual now can wait."""
    drawn = len(way.state.table.sides[turn.seat].hand) - turn.own.hand_size
    return way.value + drawn * DRAWN_CARD - worth.usual(way.name)


def _catch_up(turn: Turn, ways: list[Trial]) -> Move:
    """Overtake an opponent who has passed, with the cheapest card that does it."""
    if enough := [way for way in ways if way.lead >= turn.enough]:
        return min(enough, key=lambda way: worth.usual(way.name)).move
    best = max(ways, key=lambda way: way.lead)
    if turn.must_win:
        return PASS if turn.own.points and best.lead < turn.lead == 0 else best.move
    gains = sorted((way.lead - turn.lead for way in ways), reverse=True)
    # Winning this round would win the match, so any price is right if the cards are there.
    # Otherwise it is worth ending two cards behind, at most.
    cards = len(gains) if turn.own.points else max(turn.spare_cards + 2, 0)
    return best.move if turn.lead + sum(gains[:cards]) >= turn.enough else PASS


def _should_leave(turn: Turn, ways: list[Trial]) -> bool:
    """In a round that may be lost: pass if the opponent must pay for it, or it costs too much."""
    if turn.own.points:
        return turn.lead <= 0 and turn.own.total < COMMITTED
    drift = worth.promise(turn.state.table, turn.seat, 2)
    if turn.lead + drift >= COSTLY_LEAD:
        return True
    return max(way.value for way in ways) < 0 and turn.own.hand_size < FULL_HAND
