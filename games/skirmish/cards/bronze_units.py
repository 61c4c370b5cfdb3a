"""The bronze units."""

from __future__ import annotations

from typing import TYPE_CHECKING

from games.engine import gettext_noop
from games.skirmish.cards.base import Unit
from games.skirmish.cards.tokens import RocEgg, Rubble, Spiderling
from games.skirmish.state import Row

if TYPE_CHECKING:
    from games.skirmish.play import Play


class CaveSpider(Unit):
    name = gettext_noop("Cave Spider")
    text = gettext_noop("Deploy: summon every Cave Spider in your deck to its right.")
    tier = "bronze"
    power = 3
    rows = ("ranged",)
    older_name = "Arachas"

    def on_deploy(self, play: Play) -> None:
        for spider in play.in_deck(name=self.name):
            play.summon(spider, play.right_of(self.me))


class BroodMother(Unit):
    name = gettext_noop("Brood Mother")
    text = gettext_noop(
        "Deploy: gain 2 armour. Whenever an ally consumes another unit, "
        "she is pierced for 1 and plays a Spiderling to a random row of her side."
    )
    tier = "bronze"
    power = 6
    rows = ("siege",)
    creates = (Spiderling,)
    older_name = "ArachasBehemoth"

    def on_deploy(self, play: Play) -> None:
        play.give_armour(self.me, 2)

    def on_ally_consume(self, play: Play) -> None:
        side = play.row_of(self.me).side
        play.pierce(self.me, 1)
        play.play_unit(play.create(Spiderling), play.random_gap(side), "created")


class GreatEagle(Unit):
    name = gettext_noop("Great Eagle")
    text = gettext_noop(
        "Deploy: clear this row's weather, then move a bronze unit from either graveyard "
        "to the other."
    )
    tier = "bronze"
    power = 8
    older_name = "Archgriffin"

    def on_deploy(self, play: Play) -> None:
        play.set_weather(play.row_of(self.me), None)
        buried = play.bronze_units(play.own.graveyard + play.enemy.graveyard)
        if card := play.choose_unit(self.me, buried, "graveyard"):
            play.rebury(card)


class NestingRoc(Unit):
    name = gettext_noop("Nesting Roc")
    text = gettext_noop("Deploy: spawn two Roc Eggs to its left.")
    tier = "bronze"
    power = 5
    creates = (RocEgg,)
    older_name = "CelaenoHarpy"

    def on_deploy(self, play: Play) -> None:
        for _ in range(2):
            play.spawn(RocEgg, play.left_of(self.me))


class StoneGolem(Unit):
    name = gettext_noop("Stone Golem")
    text = gettext_noop(
        "Deploy: gain a shield. Deathwish: spawn two Rubble at the right end of its row."
    )
    tier = "bronze"
    power = 6
    rows = ("melee",)
    creates = (Rubble,)
    older_name = "EarthElemental"

    def on_deploy(self, play: Play) -> None:
        play.give_shield(self.me)

    def on_deathwish(self, play: Play) -> None:
        for _ in range(2):
            play.spawn(Rubble, play.right_end(play.row_of(self.me)))


class MistWraith(Unit):
    name = gettext_noop("Mist Wraith")
    text = gettext_noop(
        "When you fog a row that had no fog, one is summoned opposite it from your deck, "
        "or else your graveyard. Destroyed when the last fog on the board ends."
    )
    tier = "bronze"
    power = 4
    older_name = "Foglet"

    def on_fog_while_in_reserve(self, play: Play, fogged: Row) -> bool:
        play.summon(self.me, play.right_end(play.opposite(fogged)))
        return True

    def on_last_fog_end(self, play: Play) -> None:
        play.destroy(self.me)


class MarshDevourer(Unit):
    name = gettext_noop("Marsh Devourer")
    text = gettext_noop(
        "Deploy, and again at every second start of its side's turn: consume the unit to its right."
    )
    tier = "bronze"
    power = 5
    timer = 2
    older_name = "VranWarrior"

    def on_deploy(self, play: Play) -> None:
        self.on_timer(play)

    def on_timer(self, play: Play) -> None:
        row, index = play.right_of(self.me)
        if index < len(row.units):
            play.consume(self.me, row.units[index])


class FrostRider(Unit):
    name = gettext_noop("Frost Rider")
    text = gettext_noop("Frost on the opposite row deals 1 more damage.")
    tier = "bronze"
    power = 8
    frost_bonus = 1
    older_name = "WildHuntRider"
