"""What can be linked to after a session. An external server need not hand in a record."""

from gameservers.models import GameSession
from gameservers.sessions import records


def kept_of(session: GameSession) -> list[str]:
    """Which of `record` and `replay` there are or, on the built-in server, will be."""
    # Only an external server's session has been reported, and that outlasts the server's row.
    if session.server_id is None and session.listing is None and not session.was_reported:
        return ["record", "replay"]
    summary = records.summary_of(session.id) if session.has_ended else None
    if summary is None:
        return []
    return ["record", "replay"] if summary.frame_count else ["record"]
