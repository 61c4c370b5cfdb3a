"""Gives a layout the translations that its reader needs."""

import gettext
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils import translation

from games.engine.catalog import plugins
from games.engine.game import AnyGame
from games.engine.layout.whole import layout_of, translations_of

Catalogue = Callable[[str], str]


def translated_layout(layout: dict[str, Any], catalogue: Catalogue) -> dict[str, Any]:
    """The layout with `translations` for the active language alone."""
    language = translation.get_language() or "en"
    found = translations_of(layout, language, catalogue)
    return {**layout, "translations": {language: found} if found else {}}


def catalogue_of(rules: AnyGame | None) -> Catalogue:
    """A plug-in has only its own catalogue, since the site's "Won" need not mean what its own does.

    An external server's game, given as None, has none.
    """
    if rules and rules.slug not in plugins().games:
        return translation.gettext
    return catalogue_in(rules.locale_folder() if rules else None)


def catalogue_in(locale_folder: Path | str | None) -> Catalogue:
    """The active language's catalogue in a game's `locale` folder, as it is on disk now."""
    locale = translation.to_locale(translation.get_language() or "en")
    path = locale_folder and Path(locale_folder, locale, "LC_MESSAGES", "django.mo")
    if not (path and path.is_file()):
        return str
    with path.open("rb") as file:
        return gettext.GNUTranslations(file).gettext


def published_layout(rules: AnyGame) -> dict[str, Any] | None:
    """An installed game's layout in all of the site's languages, for programs and other lobbies."""
    layout = layout_of(rules)
    if layout is None:
        return None
    translations: dict[str, dict[str, str]] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            translations |= translated_layout(layout, catalogue_of(rules))["translations"]
    return {**layout, "translations": translations}
