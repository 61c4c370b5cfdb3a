"""What a banned user may still do: take their data, delete their account, and log out.

None of that frees them of the ban.
"""

from typing import Any, TypeVar

from django.contrib import auth
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.sanctions import Banned, Sanction

View = TypeVar("View")

SESSION_ENTRY = "ban"
"""The session key that keeps a ban's id after its user has logged out of this browser."""


def open_to_banned(view: View) -> View:
    """Mark a view, or an API view's class, as one that a banned user may still use."""
    view.is_open_to_banned = True  # type: ignore[attr-defined]
    return view


def may_use(view: Any) -> bool:
    return hasattr(getattr(view, "view_class", view), "is_open_to_banned")


def ban_of_browser(request: HttpRequest) -> Sanction | None:
    """Return the ban of the user who is logged in here.

    Django treats their request as anonymous.
    """
    user_id = request.session.get(auth.SESSION_KEY)
    if user_id is None or request.user.is_authenticated:
        return None
    ban = sanctions.ban_of(int(user_id))
    if ban is None or not ban.user.is_active:
        return None
    # Django has not checked this login against a change of password, since it found no user.
    stored_hash = request.session.get(auth.HASH_SESSION_KEY, "")
    return ban if constant_time_compare(stored_hash, ban.user.get_session_auth_hash()) else None


def log_out(request: HttpRequest, ban: Sanction | None) -> None:
    """Log out, and if the user is banned, keep this browser from making them a new account."""
    auth.logout(request)
    if ban:
        request.session[SESSION_ENTRY] = ban.pk


def refuse_sign_up(request: HttpRequest) -> None:
    ban_id = getattr(request, "session", {}).get(SESSION_ENTRY)
    if ban_id and (ban := Sanction.objects.bans().filter(pk=ban_id).first()):
        # Whoever is at the browser now may be someone else, and is told neither name nor reason.
        message = _(
            "A banned player last used this browser, so it cannot start a new account. "
            "You can still log in to an account that you have."
        )
        raise Banned(ban, message)
