"""Users and the ways in, in the admin, and the base classes that other apps' pages share."""

from accounts.admin import invitations, single_sign_on, users

__all__ = ["invitations", "single_sign_on", "users"]
