"""Django looks for an app's admin pages in this module, so it imports each feature's."""

from lobby.announcements import admin as announcements
from lobby.moderation import admin as moderation
from lobby.notifications import admin as notifications
from lobby.roster import admin as roster
from lobby.site import admin as site
from lobby.tournaments import admin as tournaments

__all__ = ["announcements", "moderation", "notifications", "roster", "site", "tournaments"]
