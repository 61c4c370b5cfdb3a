"""Layouts: a game describes its table as data, and Parlour draws it."""

from games.engine.layout.draws import ShowsDeal, ShowsRoll
from games.engine.layout.parts import (
    Button,
    CardBacks,
    Cards,
    Choice,
    Counter,
    Dice,
    Grid,
    Hand,
    Note,
    Pile,
    Scores,
    ScoreSheet,
    TextField,
    Trick,
    Words,
)
from games.engine.layout.pieces import JOKER, STANDARD_DECK, Card, Disc, Mark, Tile
from games.engine.layout.whole import BadLayout, Heading, Layout, Line, layout_of

__all__ = [
    "JOKER",
    "STANDARD_DECK",
    "BadLayout",
    "Button",
    "Card",
    "CardBacks",
    "Cards",
    "Choice",
    "Counter",
    "Dice",
    "Disc",
    "Grid",
    "Hand",
    "Heading",
    "Layout",
    "Line",
    "Mark",
    "Note",
    "Pile",
    "ScoreSheet",
    "Scores",
    "ShowsDeal",
    "ShowsRoll",
    "TextField",
    "Tile",
    "Trick",
    "Words",
    "layout_of",
]
