from django.db import models

from accounts.singleton import Singleton
from gameservers.models.sessions import GameSession


class Worker(models.Model):
    """A process that serves sockets. A gap in its heartbeat is an outage."""

    id = models.CharField(primary_key=True, max_length=32)
    started_at = models.FloatField()
    beat_at = models.FloatField()
    # The worker's `compatibility.fingerprint`. It is empty once the worker has stopped cleanly.
    setup = models.CharField(max_length=16, blank=True, default="")
    readings = models.JSONField(null=True, editable=False)

    def __str__(self) -> str:
        return self.id


class Downtime(Singleton):
    """How long the whole site has been down, in total."""

    seconds = models.FloatField(default=0)
    # The end of the latest outage. Several workers may report the same one, and it counts once.
    counted_until = models.FloatField(default=0)

    def __str__(self) -> str:
        return f"{self.seconds:.0f} s"


class Attendance(models.Model):
    """Who is connected to a session through one worker. The row is deleted with the worker's."""

    worker = models.ForeignKey(Worker, models.CASCADE, db_index=False)
    # This has no database constraint, because the session may be deleted just before the row is
    # written.
    session = models.ForeignKey(GameSession, models.CASCADE, db_constraint=False)
    seats = models.JSONField()
    watchers = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["worker", "session"], name="one_attendance_per_worker")
        ]

    def __str__(self) -> str:
        return f"{self.session_id} on {self.worker_id}"
