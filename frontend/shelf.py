"""The games on offer, as the front page and their own pages present them."""

from dataclasses import dataclass
from typing import NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts.models import User
from frontend.look import look_of
from games.engine import all_games
from games.engine.about import about_of
from gameservers.offers import Offer, built_in_offer, offers
from lobby.site import identity
from lobby.tables.listing import recent_games_of


class OnePress(NamedTuple):
    """The button that takes someone to a table at once."""

    url: str
    icon: str
    label: str
    short_label: str
    """What a phone shows in place of the label."""


@dataclass(frozen=True)
class ShelfGame:
    offer: Offer

    @property
    def slug(self) -> str:
        return self.offer.slug

    @property
    def title(self) -> str:
        return self.offer.title

    @property
    def summary(self) -> str:
        rules = self.offer.rules
        return _(rules.summary) if rules and rules.summary else ""

    @property
    def players(self) -> str:
        fewest, most = self.offer.min_seats, self.offer.max_seats
        if fewest == most:
            return ngettext("%(count)s player", "%(count)s players", most) % {"count": most}
        return _("%(fewest)s–%(most)s players") % {"fewest": fewest, "most": most}

    @property
    def length(self) -> str:
        minutes = about_of(self.offer.rules).minutes
        text = pgettext("a game's usual length", "%(minutes)d min")
        return text % {"minutes": minutes} if minutes else ""

    @property
    def seats_two(self) -> bool:
        """Whether it has quick matches and challenges."""
        return self.offer.min_seats <= 2 <= self.offer.max_seats

    @property
    def bots(self) -> int:
        """How many bots one press seats. A game that can be played alone still gets one."""
        return self.offer.usual_seats - 1 if self.offer.has_bots else 0

    @property
    def one_press(self) -> OnePress:
        if not self.bots and self.offer.min_seats > 1:
            url = reverse("invite_friends", args=[self.slug])
            return OnePress(url, "people", _("Invite friends"), _("Invite"))
        url = reverse("play_bot", args=[self.slug])
        if not self.bots:
            return OnePress(url, "play", _("Start a game"), _("Play"))
        if self.bots > 1:
            return OnePress(url, "bot", _("Play with bots"), _("Play"))
        label = _("Play against a bot") if self.offer.has_opponents(2) else _("Play with a bot")
        return OnePress(url, "bot", label, _("Play"))


def shelf_for(request: HttpRequest) -> list[ShelfGame]:
    """Those that the visitor has played lately come first, and the rest in the admin's order."""
    offered = identity.offered(offers(), look_of(request).identity)
    recent = recent_games_of(request.user) if isinstance(request.user, User) else []
    slugs = dict.fromkeys([*recent, *offered])
    return [ShelfGame(offered[slug]) for slug in slugs if slug in offered]


def has_page(request: HttpRequest, slug: str) -> bool:
    """Only a game that is installed and offered has a page."""
    return slug in identity.offered(all_games(), look_of(request).identity)


def find(request: HttpRequest, slug: str) -> ShelfGame | None:
    offer = built_in_offer(slug) if has_page(request, slug) else None
    return ShelfGame(offer) if offer else None
