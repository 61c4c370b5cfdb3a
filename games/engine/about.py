"""What the lobby shows of a game besides its title and summary.

An older plug-in may use the name `about` for something of its own, so only an `About` counts.
"""

import re
from inspect import getattr_static, getfile
from pathlib import Path

from msgspec import Struct

MAX_MINUTES = 24 * 60
PICTURE_NAME = re.compile(r"[A-Za-z0-9_-]+\.svg")


class About(Struct, frozen=True, kw_only=True):
    """A game's `about = About(minutes=15, picture="picture.svg")`."""

    minutes: int | None = None
    """How long a game usually takes with the default options, when everyone is at the table."""
    picture: str | None = None
    """The name of a square SVG file beside the rules."""


def about_of(game: object) -> About:
    declared = getattr_static(game, "about", None)
    return declared if isinstance(declared, About) else About()


def picture_of(game: object) -> Path | None:
    """The picture's file. It is beside the class that names it, so a subclass inherits it."""
    name = about_of(game).picture
    if name is None:
        return None
    owner = next((each for each in type(game).__mro__ if "about" in vars(each)), type(game))
    return Path(getfile(owner)).parent / name


def about_objection(game: object) -> str | None:
    """Say what is wrong with a game's declaration."""
    minutes, name = about_of(game).minutes, about_of(game).picture
    if minutes is not None and not (type(minutes) is int and 1 <= minutes <= MAX_MINUTES):
        return f"about: minutes must be a whole number from 1 to {MAX_MINUTES}."
    if name is not None and not (isinstance(name, str) and PICTURE_NAME.fullmatch(name)):
        return "about: picture must be a file name of letters, digits, _ and -, ending in .svg."
    if (picture := picture_of(game)) and not picture.is_file():
        return f"about: there is no {name} beside the rules."
    return None
