"""The tests that every game inherits."""

import random
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from games.engine.catalog import get_game
from games.engine.conformance.checks import check_bots
from games.engine.conformance.faults import require
from games.engine.conformance.playouts import check_game
from games.engine.match import Match
from games.engine.types import BOT_LEVELS


class ConformanceSuite:
    """For pytest: `class TestDice(ConformanceSuite): slug = "dice"`."""

    slug: ClassVar[str]
    games: ClassVar[int] = 20
    """For each of `setups`."""
    setups: ClassVar[Sequence[Mapping[str, Any]]] = ({},)
    """Each has any of `seats`, `options` and `loadouts`."""

    def test_random_games_keep_the_contract(self) -> None:
        for setup in self.setups:
            check_game(self.slug, self.games, **setup)

    def test_every_bot_level_opens_with_a_legal_move(self) -> None:
        match = Match.start(self.slug, get_game(self.slug).min_seats, key=bytes(32))
        check_bots(match, BOT_LEVELS, random.Random(0))

    def test_every_option_has_a_label_and_a_default(self) -> None:
        for name, field in get_game(self.slug).options_schema()["properties"].items():
            require({"title", "default"} <= field.keys(), f"Give {name} a title and a default.")
