"""The site's name, logo and colours, as pages and the installed app show them."""

from dataclasses import dataclass
from functools import cached_property
from html import unescape

from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import strip_tags
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts import access
from frontend import colours
from lobby.site import identity, markdown
from lobby.site.models import Identity

MAX_DESCRIPTION_LENGTH = 200


@dataclass(frozen=True)
class Look:
    identity: Identity
    is_private: bool = False
    admits_viewer: bool = True
    """False for a stranger to a private site, who is shown only the name, logo and colours."""

    @property
    def name(self) -> str:
        return self.identity.name

    @property
    def logo(self) -> str:
        return self.picture("192") if self.identity.logo_digest else static("frontend/img/logo.svg")

    @property
    def pictures(self) -> dict[str, str]:
        return {"preview": self.picture("512"), "maskable": self.picture("maskable")}

    def picture(self, name: str) -> str:
        if digest := self.identity.logo_digest:
            return reverse("logo", args=[digest, name])
        return static(f"frontend/img/app/{name}.png")

    @property
    def stylesheet(self) -> str:
        accent = self.identity.accent.removeprefix("#").lower()
        return accent and reverse("accent", args=[accent])

    @property
    def masthead_colour(self) -> str:
        return colours.masthead(self.identity.accent)

    @property
    def welcome(self) -> str:
        return markdown.as_html(self.identity.welcome)

    @cached_property
    def description(self) -> str:
        """A line of plain text for link previews."""
        if self.is_private:
            return _("A private site for tabletop games.")
        text = " ".join(unescape(strip_tags(self.welcome)).split())
        usual = _("Tabletop games with friends, in the browser.")
        return Truncator(text).chars(MAX_DESCRIPTION_LENGTH) or usual

    @property
    def house_rules(self) -> str:
        return markdown.as_html(self.identity.house_rules)


def look_of(request: HttpRequest) -> Look:
    """A view and several blocks of its page may ask, so the answer is kept with the request."""
    if "parlour.look" not in request.META:
        is_private = access.is_private()
        admits_viewer = not is_private or access.is_member(request.user)
        request.META["parlour.look"] = Look(identity.current(), is_private, admits_viewer)
    look: Look = request.META["parlour.look"]
    return look
