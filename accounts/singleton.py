"""The base class of tables with one row, such as the settings that the admin edits on one page."""

from typing import Self

from django.db import models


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
        # Most requests come here. Raw SQL skips building the query, which is most of its cost.
        return next(iter(cls._default_manager.raw(f"SELECT * FROM {cls._meta.db_table}")), cls())
