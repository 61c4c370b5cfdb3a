"""What the lobby shows of a game besides its title and summary.

An older plug-in may use the name `about` for something of its own, so only an `About` counts.
"""

from inspect import getattr_static

from msgspec import Struct


class About(Struct, frozen=True, kw_only=True):
    """A game's `about = About(minutes=15, picture="picture.svg")`."""

    minutes: int | None = None
    """How long a game usually takes with the default options, when everyone is at the table."""
    picture: str | None = None
    """The name of a square SVG file beside the rules."""


def about_of(game: object) -> About:
    declared = getattr_static(game, "about", None)
    return declared if isinstance(declared, About) else About()
