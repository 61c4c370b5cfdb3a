from typing import ClassVar

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class JobQuerySet(models.QuerySet["Job"]):
    def due(self) -> "JobQuerySet":
        return self.filter(run_at__lte=timezone.now()).order_by("run_at")

    def failed(self) -> "JobQuerySet":
        """Return the jobs whose last attempt failed, whether or not they will be tried again."""
        return self.exclude(error="")


class Job(models.Model):
    """One piece of work that is yet to be done. The row is deleted when it succeeds."""

    kind = models.CharField(_("kind"), max_length=50)
    arguments = models.JSONField(_("arguments"), default=dict)
    # Jobs that could hang together share a lane, and each lane has a limit of its own.
    lane = models.CharField(max_length=300, blank=True, default="", db_default="")
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    # While the job runs, this is when its lease ends, so a dead worker's job simply falls due
    # again. It is None once the queue has given up.
    run_at = models.DateTimeField(_("next attempt"), null=True, default=timezone.now, db_index=True)
    # Random for each attempt, and empty between attempts. Only its holder may change the row.
    lease = models.CharField(max_length=16, blank=True)
    attempts = models.PositiveIntegerField(_("attempts"), default=0)
    error = models.TextField(_("cause"), blank=True)

    objects: ClassVar = JobQuerySet.as_manager()

    class Meta:
        verbose_name = _("job")
        verbose_name_plural = _("jobs")

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"
