"""Django looks here for the lobby's admin pages."""

from importlib import import_module

import_module("lobby.notice_admin")
import_module("lobby.moderation.admin")
