"""The form for a server key, and the command that starts a server with it."""

import re
import shlex
from urllib.parse import urlsplit

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.addresses.site import means_this_computer, site_origin
from frontend.csp_origins import origin_of

USUAL_PORT = 8091


class KeyForm(forms.Form):
    name = forms.CharField(
        label=_("Server name"), max_length=60, help_text=_("Players see it in the list of servers.")
    )
    url = forms.CharField(
        label=_("Its address"),
        max_length=200,
        widget=forms.URLInput,
        help_text=_("Where this lobby and the players will reach your machine."),
    )

    def __init__(self, request: HttpRequest) -> None:
        data = request.POST if request.method == "POST" else None
        self.lobby = site_origin(request)
        super().__init__(data, label_suffix="", initial={"url": self._likely_url(request)})

    def clean_url(self) -> str:
        origin = origin_of(self.cleaned_data["url"])
        if origin is None:
            raise forms.ValidationError(_("Give an address such as http://192.168.1.20:8091."))
        if self.lobby.startswith("https:") and not origin.startswith("https:"):
            raise forms.ValidationError(
                _("This site uses HTTPS, so browsers reach only servers that use HTTPS too.")
            )
        return origin

    def command(self, key: str) -> str:
        name, url = self.cleaned_data["name"], self.cleaned_data["url"]
        words = ["parlour", "host", "--lobby", self.lobby, "--key", key]
        words += [f"--name={name}"] if name.startswith("-") else ["--name", name]
        address = urlsplit(url)
        if address.scheme == "https":
            # A proxy on the same machine ends TLS, and passes on to the usual port.
            words += ["--port", str(USUAL_PORT), "--url", url]
        elif means_this_computer(url):
            words += ["--port", str(address.port or 80)]
        else:
            words += ["--host", "0.0.0.0", "--port", str(address.port or 80), "--url", url]
        return " ".join(map(_quoted, words))

    def _likely_url(self, request: HttpRequest) -> str:
        """Guess the server's address, assuming that it will run on the visitor's machine."""
        if self.lobby.startswith("https:"):
            return "https://"
        url = f"http://{request.META.get('REMOTE_ADDR')}:{USUAL_PORT}"
        if origin_of(url) is None:
            return "http://"
        if means_this_computer(url) and not means_this_computer(self.lobby):
            return f"http://{urlsplit(self.lobby).hostname}:{USUAL_PORT}"
        return url


def _quoted(word: str) -> str:
    """Quote a word for a shell.

    `shlex` makes an apostrophe hard to read, so use double quotes where safe.
    """
    if "'" in word and re.fullmatch(r"[\w ',.-]+", word):
        return f'"{word}"'
    return shlex.quote(word)
