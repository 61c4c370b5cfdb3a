"""Every card of Skirmish. `CARDS` maps an English name to its class."""

from collections.abc import Mapping
from typing import get_args

from games.skirmish.cards import bronze_specials, bronze_units, golds, leaders, silvers, tokens
from games.skirmish.cards.base import DEFINED, Face
from games.skirmish.types import Tier

__all__ = [
    "CARDS",
    "Face",
    "bronze_specials",
    "bronze_units",
    "golds",
    "leaders",
    "silvers",
    "tokens",
]

CARDS: Mapping[str, type[Face]] = {
    face.name: face
    for face in sorted(DEFINED, key=lambda face: (get_args(Tier).index(face.tier), not face.power))
}
"""By tier, units before special cards, and otherwise in the order that they are defined."""
