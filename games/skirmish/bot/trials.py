"""Tries moves with the real rules, on a guessed state."""

from collections.abc import Mapping, Sequence

import msgspec
from msgspec import Struct

from games.engine import Chance, Context, Event, Rng
from games.skirmish import flow
from games.skirmish.bot import worth
from games.skirmish.cards import CARDS
from games.skirmish.state import State, Table
from games.skirmish.types import Move

_decode = msgspec.msgpack.Decoder(State).decode


class Trial(Struct, frozen=True):
    """A way to play a card, as things stand at the start of its player's next turn."""

    move: Move
    name: str
    lead: int
    value: float
    """The lead, and what is still to come of the move."""
    state: State


class _Unheard(Context):
    def emit(self, event: Event | None, private: Mapping[int, Event] | None = None) -> None:
        """Nobody watches a trial."""


class Trials:
    """Judges a seat's moves, expecting lasting effects to work for `turns` more turns."""

    def __init__(self, seat: int, turns: int, rng: Rng) -> None:
        self._seat = seat
        self._turns = turns
        self._rng = rng
        self._context = _Unheard(Chance(b"%d" % rng.randrange(1 << 32)))

    def best_ways(self, state: State, moves: Sequence[Move]) -> list[Trial]:
        """The best way to play each differently named card."""
        table, stored = state.table, msgspec.msgpack.encode(state)
        cards = state.suspended.choice.offered if state.suspended else table.sides[self._seat].hand
        playable = {move.card for move in moves}
        names = {card.id: card.name for card in cards if card.id in playable}
        copies = {name: card for card, name in names.items()}
        ways = [
            (move, name)
            for move in moves
            if move.card is not None
            and copies[name := names[move.card]] == move.card
            and _is_worth_trying(table, move, name)
        ]
        self._rng.shuffle(ways)
        best: dict[str, Trial] = {}
        for move, name in ways:
            after = self._finish(_decode(stored), move)
            lead = worth.lead(after.table, self._seat)
            value = lead + worth.promise(after.table, self._seat, self._turns)
            if name not in best or value > best[name].value:
                best[name] = Trial(move, name, lead, value, after)
        return list(best.values())

    def _finish(self, state: State, move: Move) -> State:
        flow.apply(state, self._seat, move, self._context)
        while state.suspended:
            choice = state.suspended.choice
            if choice.offered:
                return max(self.best_ways(state, choice.moves), key=lambda way: way.value).state
            move = answer(state.table, self._seat, choice.moves)
            flow.apply(state, self._seat, move, self._context)
        return state


def answer(table: Table, seat: int, moves: Sequence[Move]) -> Move:
    """Assume that a choice of ally means consuming it, and a choice of enemy means harming it."""
    own, enemy = table.sides[seat], table.sides[1 - seat]
    merits: dict[int | None, float] = {unit.id: worth.as_meal(unit) for unit in own.units}
    for row in enemy.rows:
        merits |= {unit.id: 0 if row.weather else unit.power for unit in row.units}
    # The weakest cards in a graveyard are those that come back by themselves.
    merits |= {card.id: 1 / card.power for card in enemy.graveyard if card.power}
    return max(moves, key=lambda move: merits.get(move.target, 0))


def _is_worth_trying(table: Table, move: Move, name: str) -> bool:
    """Position matters only for a unit that acts again later.

    Others are tried only at the right end of each row.
    """
    if move.side is None or move.row is None or move.index is None or CARDS[name].timer:
        return True
    return move.index == len(table.sides[move.side].row(move.row).units)
