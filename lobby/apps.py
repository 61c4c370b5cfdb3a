from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from games.skirmish import card_names

# Importing these modules connects their signal receivers and declares their jobs.
RECEIVERS_AND_JOBS = (
    "lobby.announcements.outbox",
    "lobby.classic.receivers",
    "lobby.luck.counting",
    "lobby.matchmaking.receivers",
    "lobby.moderation.group",
    "lobby.moderation.log",
    "lobby.moderation.typed_text",
    "lobby.notifications.push_key",
    "lobby.notifications.receivers",
    "lobby.notifications.subscriptions",
    "lobby.players.mail",
    "lobby.players.receivers",
    "lobby.players.shut_out_guests",
    "lobby.purges",
    "lobby.ratings.rating",
    "lobby.ratings.voiding",
    "lobby.roster.welcome",
    "lobby.tournaments.announcing",
    "lobby.tournaments.director",
    "lobby.tournaments.weekly",
    "lobby.visits.seen",
)


class LobbyConfig(AppConfig):
    name = "lobby"
    verbose_name = _("Lobby")

    def ready(self) -> None:
        card_names.add_translations(import_module("lobby.decks.library").names_in_every_language)
        for module in RECEIVERS_AND_JOBS:
            import_module(module)
