"""The site's banner, and the switch that pauses new games."""

from django.utils.translation import gettext as _

from accounts import quick_queries
from accounts.refusal import Refusal
from lobby.site.models import SiteNotice

TOPIC = "site-notice"
"""The bus's topic for a change to either."""


def current() -> SiteNotice:
    return SiteNotice.current()


def check_new_games_allowed() -> None:
    if quick_queries.exists(SiteNotice, "no_new_games"):
        message = _("New games are paused for maintenance. Please try again later.")
        raise Refusal("no_new_games", message)
