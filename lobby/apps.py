from importlib import import_module

from django.apps import AppConfig

from games.skirmish import card_names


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
        card_names.add_translations(import_module("lobby.decks.library").names_in_every_language)
        import_module("lobby.players.mail")
        import_module("lobby.ratings.voiding")
        import_module("lobby.receivers")
        import_module("lobby.moderation.group")
