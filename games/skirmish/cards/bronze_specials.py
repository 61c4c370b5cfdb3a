"""The bronze special cards."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from games.engine import gettext_noop
from games.skirmish.cards.base import RowSpecial, Special, UnitSpecial
from games.skirmish.cards.tokens import FairWeather, Reinforce
from games.skirmish.state import Piece, Row
from games.skirmish.types import Weather

if TYPE_CHECKING:
    from games.skirmish.play import Play


class WeatherCard(RowSpecial):
    tier = "bronze"
    enemy_only = True
    weather: ClassVar[Weather]

    def on_cast(self, play: Play, row: Row) -> None:
        play.set_weather(row, self.weather)
        play.strike(row)


class Frost(WeatherCard):
    name = gettext_noop("Frost")
    text = gettext_noop(
        "Put frost on an enemy row. Now and at the start of your turns, "
        "it deals 2 damage to the lowest unit there."
    )
    weather = "frost"
    older_name = "BitingFrost"


class Fog(WeatherCard):
    name = gettext_noop("Fog")
    text = gettext_noop(
        "Put fog on an enemy row. Now and at the start of your turns, "
        "it deals 2 damage to the highest unit there."
    )
    weather = "fog"
    older_name = "ImpenetrableFog"


class Rain(WeatherCard):
    name = gettext_noop("Rain")
    text = gettext_noop(
        "Put rain on an enemy row. Now and at the start of your turns, "
        "it deals 1 damage each to two random units there."
    )
    weather = "rain"
    older_name = "TorrentialRain"


class Daybreak(Special):
    name = gettext_noop("Daybreak")
    text = gettext_noop("Create and play Fair Weather or Reinforce.")
    tier = "bronze"
    creates = (FairWeather, Reinforce)
    older_name = "FirstLight"

    def on_cast(self, play: Play) -> None:
        play.create_and_play(self.me, *self.creates)


class ArrowVolley(RowSpecial):
    name = gettext_noop("Arrow Volley")
    text = gettext_noop("Deal 3 damage to each unit in a row of either side.")
    tier = "bronze"
    older_name = "Lacerate"

    def on_cast(self, play: Play, row: Row) -> None:
        for unit in play.each(row.units):
            play.damage(unit, 3)


class IronTonic(UnitSpecial):
    name = gettext_noop("Iron Tonic")
    text = gettext_noop("Boost a unit and its two neighbours by 3, and give each 2 armour.")
    tier = "bronze"
    older_name = "ThunderboltPotion"

    def on_cast(self, play: Play, target: Piece) -> None:
        for unit in play.each(play.around(target, 1)):
            play.boost(unit, 3)
            play.give_armour(unit, 2)
