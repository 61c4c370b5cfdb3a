from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GameServersConfig(AppConfig):
    name = "gameservers"
    verbose_name = _("Games")

    def ready(self) -> None:
        import_module("gameservers.slugs")
        import_module("gameservers.startup")
