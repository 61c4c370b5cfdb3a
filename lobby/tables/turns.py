"""Which of a player's games are waiting for them."""

from datetime import datetime
from typing import NamedTuple

from accounts.models import User
from gameservers.models import GameSession
from gameservers.sessions.progress import Progress, progress_by_id
from lobby.tables.listing import running_sessions_of


class OwnGame(NamedTuple):
    session: GameSession
    seat: int
    progress: Progress | None
    """None in a waiting room, and on an external server, whose turns the lobby cannot see."""

    @property
    def due_at(self) -> datetime | None:
        """When the player's time runs out, if it is their turn."""
        return self.progress.deadlines.get(self.seat) if self.progress else None

    @property
    def is_asked(self) -> bool:
        """Whether a proposal is waiting for the player's answer."""
        return self.progress is not None and self.seat in self.progress.asked


def games_of(user: User) -> list[OwnGame]:
    """Return the user's open and running sessions, newest first."""
    sessions = list(running_sessions_of(user).defer(None))
    progress = progress_by_id(sessions)
    return [
        OwnGame(session, seat.index, progress.get(session.id))
        for session in sessions
        if (seat := session.seat_of(user.pk))
    ]


def most_urgent_first(games: list[OwnGame]) -> list[OwnGame]:
    """Return the games in which it is the player's turn."""
    deadlines = {game.session.id: due_at for game in games if (due_at := game.due_at)}
    to_move = (game for game in games if game.session.id in deadlines)
    return sorted(to_move, key=lambda game: deadlines[game.session.id])
