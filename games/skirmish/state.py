"""All that a match of Skirmish stores, secrets included."""

from msgspec import Struct

from games.skirmish.types import ROWS, Asking, Card, Move, RoundResult, RowName, Weather

UNSEEN = 0
"""The id of a card that has never left the deck."""
LEADER_IDS = (1, 2)
FIRST_DECK_IDS = (10, 50)
FIRST_CREATED_ID = 100


class Piece(Struct, omit_defaults=True):
    """One copy of a card, as it is now. What is printed on it is `CARDS[name]`."""

    id: int
    name: str
    power: int = 0
    armour: int = 0
    shield: bool = False
    timer: int = 0


class Row(Struct, omit_defaults=True):
    side: int
    name: RowName
    units: list[Piece] = []
    weather: Weather | None = None

    @property
    def total(self) -> int:
        return sum(unit.power for unit in self.units)


class Side(Struct, omit_defaults=True):
    leader: str
    rows: list[Row]
    hand: list[Piece] = []
    deck: list[Piece] = []
    """Top card first."""
    graveyard: list[Piece] = []
    banished: list[Piece] = []
    spare_ids: list[int] = []
    """For the cards of the deck, in the order that they are first seen."""
    barred: list[str] = []
    redraws: int = 0
    passed: bool = False

    @classmethod
    def empty(cls, seat: int, leader: str) -> "Side":
        return cls(leader, [Row(seat, name) for name in ROWS])

    @property
    def total(self) -> int:
        return sum(row.total for row in self.rows)

    @property
    def units(self) -> list[Piece]:
        return [unit for row in self.rows for unit in row.units]

    def row(self, name: RowName) -> Row:
        return self.rows[ROWS.index(name)]

    def identify(self, piece: Piece) -> Piece:
        """Give a card of the deck its id, now that someone is to see it."""
        if piece.id == UNSEEN:
            piece.id = self.spare_ids.pop()
        return piece


class Table(Struct):
    """Everything that a card can change."""

    sides: list[Side]
    next_id: int = FIRST_CREATED_ID


class Choice(Struct):
    """What a card asks its player."""

    asking: Asking
    moves: list[Move]
    offered: list[Card] = []


class Script(Struct):
    """What the earlier runs of a play settled, so that the next one goes the same way."""

    answers: list[Move] = []
    picks: list[int] = []
    events: int = 0
    """How many have been sent."""


class Suspended(Struct):
    """A card that waits for an answer, and will then be played again from `before`."""

    before: Table
    move: Move
    script: Script
    choice: Choice


class State(Struct, omit_defaults=True):
    table: Table
    """In the middle of a card, this shows its effects so far."""
    round: int = 1
    turn: int | None = None
    """None during redraws."""
    turn_number: int = 0
    results: list[RoundResult] = []
    suspended: Suspended | None = None
    picks: list[int] = []
    forfeited: int | None = None

    @property
    def points(self) -> tuple[int, int]:
        winners = [result.winner for result in self.results]
        return len(winners) - winners.count(1), len(winners) - winners.count(0)

    @property
    def is_over(self) -> bool:
        return self.forfeited is not None or max(self.points) >= 2


def take(pieces: list[Piece], piece: Piece) -> None:
    """Remove this very copy, where `list.remove` would take the first that looks like it."""
    del pieces[next(index for index, other in enumerate(pieces) if other is piece)]
