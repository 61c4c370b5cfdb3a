"""Users, groups and sanctions in the admin, and the base classes that other apps' pages share."""

from accounts.admin import users

__all__ = ["users"]
