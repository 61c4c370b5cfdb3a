from dataclasses import dataclass

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from gameservers.models import GameSession


@dataclass(frozen=True)
class TournamentRoom:
    tournament_id: int


Room = GameSession | TournamentRoom | None
"""None is the lobby."""


class ChatMessage(models.Model):
    """A line of chat at a table, in a tournament or, with neither, in the lobby."""

    session = models.ForeignKey(
        GameSession, models.CASCADE, null=True, blank=True, related_name="+", db_index=False
    )
    tournament = models.ForeignKey(
        "lobby.Tournament", models.CASCADE, null=True, blank=True, related_name="+", db_index=False
    )
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", verbose_name=_("author")
    )
    text = models.TextField(_("text"))
    from_spectator = models.BooleanField(_("from a spectator"), default=False)
    hidden = models.BooleanField(_("hidden by a moderator"), default=False)
    created_at = models.DateTimeField(_("sent"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("chat message")
        verbose_name_plural = _("chat messages")
        indexes = [
            models.Index(fields=["session", "-id"], name="chat_by_room"),
            models.Index(
                fields=["tournament", "-id"],
                condition=models.Q(tournament__isnull=False),
                name="chat_by_tournament",
            ),
        ]

    def __str__(self) -> str:
        return self.text[:50]

    @property
    def room(self) -> Room:
        return TournamentRoom(self.tournament_id) if self.tournament_id else self.session
