"""Gives a layout the translations that its reader needs."""

from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.utils import translation

from games.engine.game import AnyGame
from games.engine.layout.whole import layout_of, translations_of


def translated_layout(
    layout: dict[str, Any], languages: Iterable[str], *, installed: bool
) -> dict[str, Any]:
    """The layout with `translations` for these languages alone.

    Only an installed game's texts are looked up in the site's catalogues, which include its own.
    """
    translations = {}
    for language in languages:
        with translation.override(language):
            if found := translations_of(
                layout, language, translation.gettext if installed else str
            ):
                translations[language] = found
    return {**layout, "translations": translations}


def published_layout(rules: AnyGame) -> dict[str, Any] | None:
    """An installed game's layout in all of the site's languages, for programs and other lobbies."""
    layout = layout_of(rules)
    return layout and translated_layout(layout, dict(settings.LANGUAGES), installed=True)
