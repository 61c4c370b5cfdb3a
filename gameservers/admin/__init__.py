"""Sessions and servers in the admin. Importing these modules registers them."""

from gameservers.admin import servers, sessions

__all__ = ["servers", "sessions"]
