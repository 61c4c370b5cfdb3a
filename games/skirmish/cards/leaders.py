"""The leaders. A deck has one, and it starts in hand."""

from __future__ import annotations

from typing import TYPE_CHECKING

from games.engine import gettext_noop
from games.skirmish.cards.base import Unit
from games.skirmish.cards.bronze_specials import Fog, Frost, Rain

if TYPE_CHECKING:
    from games.skirmish.play import Play


class StormKing(Unit):
    name = gettext_noop("Storm King")
    text = gettext_noop("Doomed. Deploy: create and play Frost, Fog or Rain.")
    tier = "leader"
    power = 6
    doomed = True
    creates = (Frost, Fog, Rain)
    older_name = "Dagon"

    def on_deploy(self, play: Play) -> None:
        play.create_and_play(self.me, *self.creates)


class HungryAncient(Unit):
    name = gettext_noop("Hungry Ancient")
    text = gettext_noop("Doomed. Deploy: consume three other allies, chosen one at a time.")
    tier = "leader"
    power = 5
    doomed = True
    older_name = "UnseenElder"

    def on_deploy(self, play: Play) -> None:
        for _ in range(3):
            others = [unit for unit in play.own.units if unit is not self.me]
            if victim := play.choose_unit(self.me, others):
                play.consume(self.me, victim)
