"""The admin's pages for the site as a whole."""

from lobby.site.admin import access, identity, mail, notice

__all__ = ["access", "identity", "mail", "notice"]
