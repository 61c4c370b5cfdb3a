"""The contract that a game fulfils, and `Match`, which plays any game that does."""

from games.engine.about import About
from games.engine.budget import Budget, Spent
from games.engine.catalog import UnknownGame, all_games, get_game
from games.engine.chance import Chance, Draw, commitment, derive_key, draw
from games.engine.context import Context
from games.engine.forms import Fixed, NumberInput, Selection, TextInput
from games.engine.game import Game
from games.engine.legality import IllegalMove
from games.engine.loadouts import Phrase, Starter
from games.engine.match import BadSetup, Match, SavedMatch
from games.engine.sides import NoBots, Teams, Together
from games.engine.takebacks import SafeMoves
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
    "About",
    "BadSetup",
    "Budget",
    "Chance",
    "Context",
    "Decision",
    "Draw",
    "Event",
    "Fixed",
    "Game",
    "IllegalMove",
    "Match",
    "Move",
    "NoBots",
    "NumberInput",
    "Options",
    "Outcome",
    "Phrase",
    "Prompt",
    "Rng",
    "SafeMoves",
    "SavedMatch",
    "Selection",
    "Setup",
    "Spent",
    "Starter",
    "Teams",
    "TextInput",
    "Together",
    "UnknownGame",
    "all_games",
    "commitment",
    "derive_key",
    "draw",
    "get_game",
    "gettext_noop",
]
