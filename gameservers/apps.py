from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GameServersConfig(AppConfig):
    name = "gameservers"
    verbose_name = _("Games")
