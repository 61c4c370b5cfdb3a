"""What browsers are sent, before it is bundled: the static files and the scripts' translations."""

import hashlib
from functools import cache
from importlib import metadata
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.http import HttpRequest
from django.utils import translation
from django.views.i18n import JavaScriptCatalog


@cache
def static_files() -> dict[str, Path]:
    """Return each file by its name under /static/."""
    return {
        Path(getattr(storage, "prefix", None) or "", name).as_posix(): Path(storage.path(name))
        for finder in get_finders()
        for name, storage in finder.list([])
    }


@cache
def catalogues() -> dict[str, bytes]:
    """Return the script that has each language's translations, without those of the admin."""
    scripts = {}
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            scripts[language] = JavaScriptCatalog().get(HttpRequest(), packages="config").content
    return scripts


@cache
def version() -> str:
    """Return a digest that is the same on every worker that has the same files.

    A page that stays open compares it with its own, to notice an upgrade.
    """
    digest = hashlib.sha256(metadata.version("parlour").encode())
    # The bundler is among the sources, since a change to it changes what is sent.
    digest.update(Path(__file__).with_name("bundling.py").read_bytes())
    for name, file in sorted(static_files().items()):
        digest.update(name.encode() + file.read_bytes())
    for script in catalogues().values():
        digest.update(script)
    return digest.hexdigest()[:12]
