from django.db import models


class SlugOwner(models.Model):
    """Whether a newer built-in game has its slug on this site, or another game had it first."""

    slug = models.CharField(primary_key=True, max_length=50)
    is_built_in = models.BooleanField()

    def __str__(self) -> str:
        return self.slug
