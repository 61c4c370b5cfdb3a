from django.conf import settings
from django.db import models
from django.utils import timezone


class Deck(models.Model):
    """A loadout that a user keeps. It may be a draft, which cannot be played yet."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    game = models.SlugField(db_index=False)
    name = models.CharField(max_length=60)
    text = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.name
