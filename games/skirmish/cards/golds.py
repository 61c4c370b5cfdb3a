"""The gold cards."""

from __future__ import annotations

from typing import TYPE_CHECKING

from games.engine import gettext_noop
from games.skirmish.cards.base import Unit
from games.skirmish.cards.tokens import Wolf

if TYPE_CHECKING:
    from games.skirmish.play import Play


class WinterMarshal(Unit):
    name = gettext_noop("Winter Marshal")
    text = gettext_noop(
        "Deploy: put frost on the opposite row, then move an enemy into it from another row."
    )
    tier = "gold"
    power = 8
    older_name = "Caranthir"

    def on_deploy(self, play: Play) -> None:
        opposite = play.opposite(play.row_of(self.me))
        play.set_weather(opposite, "frost")
        play.drag_into(self.me, opposite)


class CourtSeer(Unit):
    name = gettext_noop("Court Seer")
    text = gettext_noop(
        "Deploy: see the topmost gold and the topmost silver card of your deck. "
        "Play one, and put the other on top."
    )
    tier = "gold"
    power = 1
    older_name = "GeEls"

    def on_deploy(self, play: Play) -> None:
        seen = play.in_deck(tier="gold")[:1] + play.in_deck(tier="silver")[:1]
        if move := play.choose_play(self.me, seen):
            for card in seen:
                play.put_on_top(card)
            play.play_from(play.own.deck, move, "deck")


class Pyromancer(Unit):
    name = gettext_noop("Pyromancer")
    text = gettext_noop(
        "Deploy: if the opposite row totals 25 or more, destroy all of its highest units."
    )
    tier = "gold"
    power = 5
    older_name = "GeraltIgni"

    def on_deploy(self, play: Play) -> None:
        opposite = play.opposite(play.row_of(self.me))
        if opposite.total >= 25:
            most = max(unit.power for unit in opposite.units)
            for unit in play.each(unit for unit in opposite.units if unit.power == most):
                play.destroy(unit)


class ForestWarden(Unit):
    name = gettext_noop("Forest Warden")
    text = gettext_noop(
        "Deploy: spawn three Wolves at the right end of this row, and put fog on the opposite row."
    )
    tier = "gold"
    power = 5
    creates = (Wolf,)
    older_name = "WoodlandSpirit"

    def on_deploy(self, play: Play) -> None:
        row = play.row_of(self.me)
        for _ in range(3):
            play.spawn(Wolf, play.right_end(row))
        play.set_weather(play.opposite(row), "fog")
