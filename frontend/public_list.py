"""The lobby's list of public sessions, which is the same for everyone who shares a language."""

from django.template.loader import render_to_string
from django.utils import translation

from lobby.listing import public_sessions

LONGEST = {"open": 20, "playing": 10}


def render_public_list(language: str) -> str:
    # Capped apart, so that running games never crowd out the tables that can be joined.
    sessions = [
        session
        for status, longest in LONGEST.items()
        for session in public_sessions().filter(status=status)[:longest]
    ]
    with translation.override(language):
        return render_to_string("lobby/public_list.html", {"sessions": sessions})
