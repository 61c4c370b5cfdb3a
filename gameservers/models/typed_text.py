from django.db import models
from django.utils import timezone

from gameservers.models.sessions import GameSession


class TypedText(models.Model):
    """A copy of the text that a person typed in one move. It is exported and purged like chat."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="+", db_index=False)
    seq = models.PositiveIntegerField()
    user_id = models.BigIntegerField(db_index=True)
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["session", "seq"], name="one_text_per_step")]

    def __str__(self) -> str:
        return f"Text of step {self.seq}"
