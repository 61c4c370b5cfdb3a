from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.core import checks

from games.engine.catalog import plugins


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        checks.register(check_plugins, "games")
        folders = filter(None, (game.locale_folder() for game in plugins().games.values()))
        # Plug-ins' translations come last, so that they cannot replace the site's own.
        settings.LOCALE_PATHS = [*settings.LOCALE_PATHS, *folders]


def check_plugins(**kwargs: Any) -> list[checks.CheckMessage]:
    """These are only warnings, because the site can run without a plug-in."""
    return [checks.Warning(line, id="games.W001") for _, line in plugins().left_out]
