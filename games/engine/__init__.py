"""The contract that a game fulfils, and `Match`, which plays any game that does."""

from games.engine.catalog import UnknownGame, all_games, get_game
from games.engine.chance import Chance, Draw, commitment, derive_key, draw
from games.engine.context import Context
from games.engine.game import Game
from games.engine.loadouts import Phrase, Starter
from games.engine.match import BadSetup, IllegalMove, Match, SavedMatch
from games.engine.types import (
    BOT_LEVELS,
    Decision,
    Event,
    Move,
    Options,
    Outcome,
    Prompt,
    Rng,
    Setup,
    gettext_noop,
)

__all__ = [
    "BOT_LEVELS",
    "BadSetup",
    "Chance",
    "Context",
    "Decision",
    "Draw",
    "Event",
    "Game",
    "IllegalMove",
    "Match",
    "Move",
    "Options",
    "Outcome",
    "Phrase",
    "Prompt",
    "Rng",
    "SavedMatch",
    "Setup",
    "Starter",
    "UnknownGame",
    "all_games",
    "commitment",
    "derive_key",
    "draw",
    "get_game",
    "gettext_noop",
]
