"""What cards and boards are worth, in points of power, beyond what trying a move shows."""

from collections.abc import Sequence

from games.skirmish.cards import CARDS, Face
from games.skirmish.cards.base import Unit
from games.skirmish.cards.bronze_units import CaveSpider
from games.skirmish.cards.silvers import Sister
from games.skirmish.play import WEATHER_DAMAGE
from games.skirmish.state import Piece, Row, Table
from games.skirmish.types import ROWS, Card

_BY_TIER = {"leader": 17, "gold": 15, "silver": 15, "bronze": 9, "token": 0}
# One of a family summons the rest from the deck.
_FAMILIES = (Sister, CaveSpider)


def usual(name: str) -> float:
    """What a card adds when it is played at a good moment."""
    face = CARDS[name]
    return (face.power or 0) if _comes_by_itself(face) else _BY_TIER[face.tier]


def is_better_in_deck(card: Card, hand: Sequence[Card]) -> bool:
    face = CARDS[card.name]
    return _comes_by_itself(face) or any(
        issubclass(face, family) and issubclass(CARDS[other.name], family)
        for family in _FAMILIES
        for other in hand
        if other.id != card.id
    )


def as_meal(unit: Piece) -> float:
    """What a side gains when one of its units eats this one. Small meals spread the risk."""
    face = CARDS[unit.name]
    if not issubclass(face, Unit):
        return 0
    leaves_something = face.on_deathwish is not Unit.on_deathwish
    still_works = face.on_ally_consume is not Unit.on_ally_consume or face.frost_bonus > 0
    return face.meal_bonus + 2 * leaves_something - 3 * still_works - unit.power / 10


def lead(table: Table, seat: int) -> int:
    return table.sides[seat].total - table.sides[1 - seat].total


def promise(table: Table, seat: int, turns: int) -> float:
    """How the lead should change over some more turns, with the board as it is."""
    own, enemy = table.sides[seat].rows, table.sides[1 - seat].rows
    return sum(
        _weathering(enemy[index], own[index], turns) - _weathering(own[index], enemy[index], turns)
        for index in range(len(ROWS))
    )


def _weathering(row: Row, opposite: Row, turns: int) -> float:
    if not row.weather:
        return 0
    strike = WEATHER_DAMAGE
    if row.weather == "frost":
        strike += sum(getattr(CARDS[unit.name], "frost_bonus", 0) for unit in opposite.units)
    elif row.weather == "rain" and len(row.units) < 2:
        strike = 1
    # An empty row is not worthless: some units can stand nowhere else.
    return min(strike * turns, row.total + turns / 2)


def _comes_by_itself(face: type[Face]) -> bool:
    return (
        face.on_play_while_in_deck is not Face.on_play_while_in_deck
        or face.on_fog_while_in_reserve is not Face.on_fog_while_in_reserve
    )
