"""Takes up the sessions that were set aside for want of their game, once it is installed again."""

from games.engine import UnknownGame, all_games
from gameservers.models import GameSession, Status
from gameservers.sessions import store, transitions


def resume_returned_games() -> None:
    waiting = GameSession.objects.filter(
        status=Status.PLAYING, game__in=list(all_games()), failure__endswith=UnknownGame.__name__
    )
    for session_id in list(waiting.values_list("pk", flat=True)):
        store.apply(session_id, transitions.resume)
