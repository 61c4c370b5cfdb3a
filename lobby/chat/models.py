from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from gameservers.models import GameSession


class ChatMessage(models.Model):
    """A line of chat at a table or, without a session, in the lobby."""

    session = models.ForeignKey(
        GameSession, models.CASCADE, null=True, blank=True, related_name="+", db_index=False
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
        indexes = [models.Index(fields=["session", "-id"], name="chat_by_room")]

    def __str__(self) -> str:
        return self.text[:50]
