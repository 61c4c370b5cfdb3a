"""Read-only queries on the table, from one seat's side."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from games.skirmish.cards import CARDS
from games.skirmish.cards.base import RowSpecial, Unit, UnitSpecial
from games.skirmish.state import Piece, Row, Table
from games.skirmish.types import Move, Tier


class Gap(NamedTuple):
    row: Row
    position: int


class Field:
    def __init__(self, table: Table, seat: int) -> None:
        self.table = table
        self.seat = seat
        self.own = table.sides[seat]
        self.enemy = table.sides[1 - seat]
        self.rows = table.sides[0].rows + table.sides[1].rows

    def units(self) -> list[Piece]:
        return [unit for row in self.rows for unit in row.units]

    def find(self, unit: Piece) -> Gap | None:
        """Where a unit stands, or None if it is not on the board."""
        for row in self.rows:
            for position, other in enumerate(row.units):
                if other is unit:
                    return Gap(row, position)
        return None

    def each(self, units: Iterable[Piece]) -> Iterator[Piece]:
        """List the units now, and skip any that has gone by the time that it is reached."""
        listed = list(units)
        return (unit for unit in listed if self.find(unit))

    def row_of(self, unit: Piece) -> Row:
        return self.left_of(unit).row

    def opposite(self, row: Row) -> Row:
        return self.table.sides[1 - row.side].row(row.name)

    def left_of(self, unit: Piece) -> Gap:
        if gap := self.find(unit):
            return gap
        raise LookupError(f"{unit.name} is not on the board.")

    def right_of(self, unit: Piece) -> Gap:
        row, position = self.left_of(unit)
        return Gap(row, position + 1)

    def right_end(self, row: Row) -> Gap:
        return Gap(row, len(row.units))

    def around(self, unit: Piece, reach: int) -> list[Piece]:
        """A unit with up to `reach` neighbours each way, from left to right."""
        row, position = self.left_of(unit)
        return row.units[max(position - reach, 0) : position + reach + 1]

    def in_deck(self, *, name: str | None = None, tier: Tier | None = None) -> list[Piece]:
        """The cards of the seat's deck that have this name or tier, topmost first."""
        return [
            card for card in self.own.deck if card.name == name or CARDS[card.name].tier == tier
        ]

    def bronze_units(self, cards: Iterable[Piece]) -> list[Piece]:
        return [card for card in cards if card.power and CARDS[card.name].tier == "bronze"]

    def ways_to_play(self, card: Piece) -> list[Move]:
        """A move for every gap or aim of a card. There is always at least one."""
        face = CARDS[card.name]
        if issubclass(face, Unit):
            return [
                Move("play", card.id, side=row.side, row=row.name, index=index)
                for row in (self.enemy if face.disloyal else self.own).rows
                if row.name in face.rows
                for index in range(len(row.units) + 1)
            ]
        if issubclass(face, RowSpecial):
            rows = self.enemy.rows if face.enemy_only else self.rows
            return [Move("play", card.id, side=row.side, row=row.name) for row in rows]
        if issubclass(face, UnitSpecial) and (units := self.units()):
            return [Move("play", card.id, target=unit.id) for unit in units]
        return [Move("play", card.id)]

    def aimed_row(self, move: Move) -> Row:
        return next(row for row in self.rows if (row.side, row.name) == (move.side, move.row))

    def aimed_gap(self, move: Move) -> Gap:
        return Gap(self.aimed_row(move), move.index or 0)


def by_id(cards: Iterable[Piece], id: int | None) -> Piece:
    return next(card for card in cards if card.id == id)


def unit_face(unit: Piece) -> Unit:
    """The triggers of a unit, bound to this copy."""
    face = CARDS[unit.name](unit)
    assert isinstance(face, Unit)
    return face
