"""Where pages find the files."""

import base64
import hashlib
import json

from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.urls import reverse
from django.utils.encoding import filepath_to_uri

from frontend.assets import sources

ASSETS_URL = "/assets/"


def root_url() -> str:
    return settings.STATIC_URL if settings.DEBUG else f"{ASSETS_URL}{sources.version()}/"


def catalogue_name(language: str) -> str:
    return f"i18n/{language}.js"


def catalogue_url(language: str) -> str:
    if settings.DEBUG:
        return reverse("catalogue", args=[language])
    return root_url() + catalogue_name(language)


def import_map() -> str:
    """A plug-in's board imports from /static/games/. This sends it to the bundles instead."""
    return json.dumps({"imports": {f"{settings.STATIC_URL}games/": f"{root_url()}games/"}})


def import_map_source() -> str:
    """How a content security policy allows the import map, which has to be inline."""
    digest = hashlib.sha256(import_map().encode()).digest()
    return f"'sha256-{base64.b64encode(digest).decode()}'"


class VersionedStorage(StaticFilesStorage):
    """Makes `{% static %}` give the address under /assets/."""

    def url(self, name: str | None) -> str:
        return root_url() + filepath_to_uri(name or "")
