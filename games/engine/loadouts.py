"""What a game says about the loadouts that its seats bring."""

from collections.abc import Callable
from typing import Self

from msgspec import Struct


class Starter(Struct, frozen=True):
    """A ready-made loadout. Mark its title and summary with `gettext_noop`."""

    slug: str
    title: str
    summary: str
    text: str


class Phrase(str):
    """An English sentence that keeps its message and values, so that it can be translated later.

    A value that is itself a phrase is translated too.
    """

    message: str
    values: dict[str, object]

    def __new__(cls, message: str, **values: object) -> Self:
        phrase = super().__new__(cls, message % values if values else message)
        phrase.message, phrase.values = message, values
        return phrase


def translated(text: str, gettext: Callable[[str], str]) -> str:
    """A phrase, or a plain message, in the language of `gettext`."""
    if not isinstance(text, Phrase) or not text.values:
        return gettext(str(text))
    return gettext(text.message) % {
        name: translated(value, gettext) if isinstance(value, Phrase) else value
        for name, value in text.values.items()
    }
