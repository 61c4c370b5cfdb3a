"""Django looks for an app's models in this module, so it imports each feature's."""

from lobby.announcements import models as announcements
from lobby.blocks import models as blocks
from lobby.chat import models as chat
from lobby.classic import models as classic
from lobby.decks import models as decks
from lobby.luck import models as luck
from lobby.matchmaking import models as matchmaking
from lobby.members import models as members
from lobby.moderation import models as moderation
from lobby.notifications import models as notifications
from lobby.ratings import models as ratings
from lobby.roster import models as roster
from lobby.site import models as site
from lobby.tables import models as tables
from lobby.tournaments import models as tournaments
from lobby.visits import models as visits

__all__ = [
    "announcements",
    "blocks",
    "chat",
    "classic",
    "decks",
    "luck",
    "matchmaking",
    "members",
    "moderation",
    "notifications",
    "ratings",
    "roster",
    "site",
    "tables",
    "tournaments",
    "visits",
]
