"""Sessions and servers in the admin. Importing these modules registers them."""

from gameservers.admin import sessions
from gameservers.registry import admin as servers

__all__ = ["servers", "sessions"]
