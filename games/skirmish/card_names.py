"""Finds a card by any name that the site shows, however it was typed."""

from collections.abc import Callable, Iterable
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from games.skirmish.cards import CARDS

# A name that is less like every card's than this gets no suggestion.
MIN_SUGGESTION_LIKENESS = 0.65
MAX_COMPARED_LENGTH = 40

_translators: list[Callable[[str], Iterable[str]]] = []


class Spelling(NamedTuple):
    card: str
    """The English name."""
    shown: str


def add_translations(translate: Callable[[str], Iterable[str]]) -> None:
    """Also accept a card's translated names.

    The lobby supplies `translate`, since games have no catalogue.
    """
    _translators.append(translate)
    _spellings.cache_clear()


def key(name: str) -> str:
    """Normalise a name: drop case, spaces and punctuation, and treat the Russian ё as е."""
    folded = name.casefold().replace("\u0451", "\u0435")
    return "".join(char for char in folded if char.isalnum())


def find(name: str) -> str | None:
    """The English name of the card that is called this."""
    spelling = _spellings().get(key(name))
    return spelling.card if spelling else None


def is_mentioned_in(text: str) -> bool:
    text = key(text)
    return any(spelling in text for spelling in _spellings())


def nearest(name: str) -> tuple[float, str]:
    """How like a card's name this is, from 0 to 1, and that name. No token is suggested."""
    own = key(name)[:MAX_COMPARED_LENGTH]
    return max(
        (1.0 if sorted(own) == sorted(other) else SequenceMatcher(None, own, other).ratio(), shown)
        for other, (card, shown) in _spellings().items()
        if CARDS[card].tier != "token" or own == other
    )


@cache
def _spellings() -> dict[str, Spelling]:
    return {
        key(shown): Spelling(name, shown)
        for name, card in CARDS.items()
        for shown in (*_translations_of(name), card.older_name, name)
        if shown
    }


def _translations_of(name: str) -> list[str]:
    return [translated for translate in _translators for translated in translate(name)]
