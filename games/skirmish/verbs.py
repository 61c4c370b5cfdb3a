"""The atomic effects that cards are made of. Each is one event, and sets off no trigger."""

from collections.abc import Sequence
from operator import attrgetter

from games.skirmish import types
from games.skirmish.cards import CARDS, Face
from games.skirmish.field import Field, Gap
from games.skirmish.script import Run
from games.skirmish.state import Piece, Table, take
from games.skirmish.types import Pile, Source
from games.skirmish.views import shown

card_name = attrgetter("name")


class Verbs(Field):
    def __init__(self, table: Table, seat: int, run: Run) -> None:
        super().__init__(table, seat)
        self.run = run
        self.emit = run.emit

    def highest(self, units: Sequence[Piece]) -> Piece | None:
        return self._with_power(units, max((unit.power for unit in units), default=0))

    def lowest(self, units: Sequence[Piece]) -> Piece | None:
        return self._with_power(units, min((unit.power for unit in units), default=0))

    def some(self, units: Sequence[Piece], count: int) -> list[Piece]:
        """Up to `count` different units at random, in the order given."""
        if len(units) <= count:
            return list(units)
        spared = list(units)
        for _ in range(count):
            take(spared, self.run.pick(spared, card_name))
        return [unit for unit in units if unit not in spared]

    def pick_unseen(self, cards: Sequence[Piece]) -> Piece:
        """One of some hidden cards at random."""
        return self.run.pick(sorted(cards, key=card_name), card_name, secret=True)

    def random_gap(self, side: int) -> Gap:
        row = self.run.pick(self.table.sides[side].rows, lambda row: row.name)
        return Gap(row, self.run.pick(range(len(row.units) + 1), int))

    def boost(self, unit: Piece, amount: int) -> None:
        unit.power += amount
        self.emit(types.Boosted(shown(unit), amount))

    def give_armour(self, unit: Piece, amount: int) -> None:
        unit.armour += amount
        self.emit(types.Armoured(shown(unit), amount))

    def give_shield(self, unit: Piece) -> None:
        unit.shield = True
        self.emit(types.Shielded(shown(unit)))

    def set_timer(self, unit: Piece, turns: int) -> None:
        unit.timer = turns
        self.emit(types.TimerSet(shown(unit)))

    def create(self, face: type[Face]) -> Piece:
        self.table.next_id += 1
        return face.piece(self.table.next_id - 1)

    def spawn(self, face: type[Face], gap: Gap) -> None:
        unit = self.create(face)
        self._enter(unit, gap)
        self.emit(types.Spawned(shown(unit), gap.row.side, gap.row.name, gap.position))

    def summon(self, unit: Piece, gap: Gap) -> None:
        """Put a unit on a row from the deck or graveyard of that row's side."""
        side = self.table.sides[gap.row.side]
        source: Source = "deck" if unit in side.deck else "graveyard"
        take(side.deck if source == "deck" else side.graveyard, unit)
        self._enter(side.identify(unit), gap)
        self.emit(types.Summoned(shown(unit), gap.row.side, gap.row.name, gap.position, source))

    def move(self, unit: Piece, gap: Gap) -> None:
        """Move a unit to another row."""
        take(self.row_of(unit).units, unit)
        gap.row.units.insert(gap.position, unit)
        self.emit(types.Moved(shown(unit), gap.row.side, gap.row.name, gap.position))

    def draw(self, seat: int) -> None:
        side = self.table.sides[seat]
        if side.deck:
            card = side.identify(side.deck.pop(0))
            side.hand.append(card)
            self.emit(types.Drew(seat), {seat: types.Drew(seat, shown(card))})

    def put_on_top(self, card: Piece) -> None:
        """Move a card of the seat's deck to its top. Nobody is told."""
        take(self.own.deck, card)
        self.own.deck.insert(0, card)

    def rebury(self, card: Piece) -> None:
        """Move a card from the graveyard that it is in to the other."""
        sides = self.table.sides
        to = 1 if card in sides[0].graveyard else 0
        take(sides[1 - to].graveyard, card)
        sides[to].graveyard.append(card)
        self.emit(types.Reburied(shown(card), to))

    def _with_power(self, units: Sequence[Piece], power: int) -> Piece | None:
        tied = [unit for unit in units if unit.power == power]
        return self.run.pick(tied, card_name) if tied else None

    def _enter(self, unit: Piece, gap: Gap) -> None:
        unit.timer = CARDS[unit.name].timer
        gap.row.units.insert(gap.position, unit)

    def _discard(self, card: Piece, side: int, banish: bool) -> Pile:
        owner = self.table.sides[side]
        (owner.banished if banish else owner.graveyard).append(card)
        return "banished" if banish else "graveyard"
