"""The lobby's list of public sessions. Its rows are rendered once for all who share a language."""

from collections import defaultdict

from django.db.models import prefetch_related_objects
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.html import format_html, format_html_join

from gameservers.models import GameSession, Status
from lobby.blocks import blocking
from lobby.tables.listing import open_tables_of, public_sessions

MAX_ROWS = {"open": 20, "playing": 10}


class PublicList:
    """The front page's list or, given a slug, the open tables on that game's page."""

    def __init__(self, language: str, game: str | None = None) -> None:
        sessions = list(open_tables_of(game)[: MAX_ROWS["open"]]) if game else _of_all_games()
        if_empty = "lobby/no_open_tables.html" if game else "lobby/no_public_tables.html"
        with translation.override(language):
            self._rows = {
                session.id: render_to_string("lobby/public_row.html", {"session": session})
                for session in sessions
            }
            self._if_empty = render_to_string(if_empty)
        self._barred = _barred_tables(sessions)

    def hidden_from(self, user_id: int | None) -> frozenset[str]:
        """The sessions that a block keeps the user from joining."""
        return frozenset(self._barred.get(user_id, ()))

    def html_without(self, hidden: frozenset[str]) -> str:
        shown = ([row] for session_id, row in self._rows.items() if session_id not in hidden)
        rows = format_html_join("", "{}", shown)
        return format_html('<ul class="rows">{}</ul>{}', rows, self._if_empty)


def _of_all_games() -> list[GameSession]:
    # Each status has its own limit, so that running games never crowd out the tables that can be
    # joined.
    sessions = [
        session
        for status, max_rows in MAX_ROWS.items()
        for session in public_sessions().prefetch_related(None).filter(status=status)[:max_rows]
    ]
    # One query fetches the seats of both.
    prefetch_related_objects(sessions, "seats", "server")
    return sessions


def _barred_tables(sessions: list[GameSession]) -> dict[int | None, set[str]]:
    tables_of: dict[int, set[str]] = defaultdict(set)
    for session in sessions:
        for seat in session.seat_list:
            if seat.user_id and session.status == Status.OPEN:
                tables_of[seat.user_id].add(session.id)
    barred: dict[int | None, set[str]] = defaultdict(set)
    for seated, other in blocking.pairs_involving(tables_of.keys()):
        barred[other] |= tables_of[seated]
    return barred
