from importlib import import_module

from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "lobby"

    def import_models(self) -> None:
        super().import_models()
        import_module("lobby.classic.models")
        import_module("lobby.luck.models")
        import_module("lobby.matchmaking.models")
        import_module("lobby.moderation.models")
        import_module("lobby.ratings.models")

    def ready(self) -> None:
        import_module("lobby.mail")
        import_module("lobby.receivers")
        import_module("lobby.moderation.group")
