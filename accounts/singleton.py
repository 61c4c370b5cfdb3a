"""The base class of tables with one row, such as the settings that the admin edits on one page."""

from typing import Self

from django.db import models

from accounts import quick_queries


class Singleton(models.Model):
    """A table with one row at most.

    It is read each time it is needed, so that every worker sees a change at once.
    """

    ONLY = 1

    id = models.PositiveSmallIntegerField(primary_key=True, default=ONLY, editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self._meta.verbose_name).capitalize()

    @classmethod
    def current(cls) -> Self:
        """Return the row or, until one has been saved, the defaults."""
        stored = quick_queries.select(cls)
        return stored[0] if stored else cls()
