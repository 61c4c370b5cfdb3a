from django.conf import settings
from django.db import models

from gameservers.models import GameSession


class Tab(models.Model):
    """Records that a user opened or closed a session's tab.

    A seated player has a tab even without a row.
    """

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    session = models.ForeignKey(GameSession, models.CASCADE, related_name="+")
    # The session's status when the tab was closed, so that a closed waiting room can come back
    # for its ready check. Empty while the tab is open.
    closed_while = models.CharField(max_length=10, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "session"], name="one_tab_per_session")
        ]

    def __str__(self) -> str:
        return self.session_id
