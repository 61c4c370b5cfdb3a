"""The silver cards."""

from __future__ import annotations

from typing import TYPE_CHECKING

from games.engine import gettext_noop
from games.skirmish.cards.base import Face, Special, Unit, UnitSpecial
from games.skirmish.state import Piece

if TYPE_CHECKING:
    from games.skirmish.play import Play


class Sister(Unit):
    text = gettext_noop("Deploy: summon the other Sisters from your deck to her right.")
    tier = "silver"
    rows = ("siege",)

    def on_deploy(self, play: Play) -> None:
        # They are placed by age, since the order of the deck is a secret.
        last = self.me
        for sister in Sister.__subclasses__():
            for card in play.in_deck(name=sister.name):
                play.summon(card, play.right_of(last))
                last = card


class EldestSister(Sister):
    name = gettext_noop("Eldest Sister")
    power = 8
    older_name = "CroneBrewess"


class MiddleSister(Sister):
    name = gettext_noop("Middle Sister")
    power = 6
    older_name = "CroneWeavess"


class YoungestSister(Sister):
    name = gettext_noop("Youngest Sister")
    power = 6
    older_name = "CroneWhispess"


class TurncoatGiant(Unit):
    name = gettext_noop("Turncoat Giant")
    text = gettext_noop(
        "Disloyal, doomed. Deploy: move an enemy into this row from another, then draw a card."
    )
    tier = "silver"
    power = 12
    doomed = True
    disloyal = True
    older_name = "Frightener"

    def on_deploy(self, play: Play) -> None:
        play.drag_into(self.me, play.row_of(self.me))
        play.draw(play.seat)


class LoyalSteed(Unit):
    name = gettext_noop("Loyal Steed")
    text = gettext_noop(
        "When you play a gold card, this is summoned from your deck to a random row of yours."
    )
    tier = "silver"
    power = 4
    older_name = "Roach"

    def on_play_while_in_deck(self, play: Play, played: Face) -> None:
        if played.tier == "gold":
            play.summon(self.me, play.random_gap(play.seat))


class WarDrums(UnitSpecial):
    name = gettext_noop("War Drums")
    text = gettext_noop("Boost a unit, and up to two neighbours each way, by 4.")
    tier = "silver"
    older_name = "CommandersHorn"

    def on_cast(self, play: Play, target: Piece) -> None:
        for unit in play.each(play.around(target, 2)):
            play.boost(unit, 4)


class CrookedScales(Special):
    name = gettext_noop("Crooked Scales")
    text = gettext_noop(
        "Pierce the highest unit on the board for its power, 10 at most. "
        "Boost the lowest other unit by as much."
    )
    tier = "silver"
    older_name = "BekkersTwistedMirror"

    def on_cast(self, play: Play) -> None:
        if highest := play.highest(play.units()):
            lowest = play.lowest([unit for unit in play.units() if unit is not highest])
            amount = min(highest.power, 10)
            play.pierce(highest, amount)
            if lowest:
                play.boost(lowest, amount)
