"""The session engine. However a browser's login ends, its sockets end with it."""

from django.contrib import auth
from django.contrib.sessions.backends import db

from accounts import credentials


class SessionStore(db.SessionStore):
    """Django signs a session's data with this class's name, so the name must stay."""

    def flush(self) -> None:
        """Called on logging out, on logging in as someone else, and for an outdated password."""
        if user_id := self.get(auth.SESSION_KEY):
            credentials.revoke_browser(self, int(user_id))
        super().flush()

    def cycle_key(self) -> None:
        """Make a new credential too, so that this browser survives its own change of password."""
        self.pop(credentials.SESSION_ENTRY, None)
        super().cycle_key()
