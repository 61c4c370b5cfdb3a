"""The tokens, which other cards make and no deck holds."""

from __future__ import annotations

from typing import TYPE_CHECKING

from games.engine import gettext_noop
from games.skirmish.cards.base import Face, Special, Unit

if TYPE_CHECKING:
    from games.skirmish.play import Play


class Token(Face):
    text = gettext_noop("Doomed.")
    tier = "token"
    doomed = True


class RocChick(Token, Unit):
    name = gettext_noop("Roc Chick")
    power = 1


class RocEgg(Token, Unit):
    name = gettext_noop("Roc Egg")
    text = gettext_noop(
        "Doomed. Whoever consumes it gains 5 more. "
        "Deathwish: spawn a Roc Chick in a random row of its side."
    )
    power = 1
    meal_bonus = 5
    creates = (RocChick,)

    def on_deathwish(self, play: Play) -> None:
        play.spawn(RocChick, play.random_gap(play.row_of(self.me).side))


class Wolf(Token, Unit):
    name = gettext_noop("Wolf")
    power = 1


class Rubble(Token, Unit):
    name = gettext_noop("Rubble")
    power = 2


class Spiderling(Token, Unit):
    name = gettext_noop("Spiderling")
    text = gettext_noop(
        "Doomed. Deploy: summon every Cave Spider in your deck to the right end of your ranged row."
    )
    power = 3

    def on_deploy(self, play: Play) -> None:
        for spider in play.in_deck(name="Cave Spider"):
            play.summon(spider, play.right_end(play.own.row("ranged")))


class FairWeather(Token, Special):
    name = gettext_noop("Fair Weather")
    text = gettext_noop("Doomed. Clear the weather from your three rows.")

    def on_cast(self, play: Play) -> None:
        for row in play.own.rows:
            play.set_weather(row, None)


class Reinforce(Token, Special):
    name = gettext_noop("Reinforce")
    text = gettext_noop(
        "Doomed. Play a random bronze unit from your deck. You see it, then place it."
    )

    def on_cast(self, play: Play) -> None:
        units = play.bronze_units(play.own.deck)
        if units and (move := play.choose_play(self.me, [play.pick_unseen(units)])):
            play.play_from(play.own.deck, move, "deck")
