"""Declaring, storing, claiming and running jobs. The database decides which worker gets one."""

import logging
import secrets
from collections.abc import Callable, Collection
from datetime import datetime, timedelta
from typing import Any, TypeVar

from django.db import Error, connection
from django.db.models import F
from django.utils import timezone

from gameservers.jobs.models import Job, JobQuerySet
from gameservers.workers import bus

logger = logging.getLogger(__name__)

TOPIC = "jobs"
"""The bus's topic for a job that has fallen due. There is no text."""

LEASE = timedelta(seconds=20)
# The wait doubles after each failure, so the attempts spread over about a day.
FIRST_RETRY = timedelta(seconds=10)
MAX_ATTEMPTS = 14
# A job that never gives up stops counting here, and so is tried about every 40 minutes.
MAX_COUNTED_ATTEMPTS = 9
MAX_ERROR_LENGTH = 1000
WORKER_STOPPED = "The worker that was running this job stopped."

Arguments = dict[str, Any]
Handler = TypeVar("Handler", bound=Callable[..., Arguments | None])

_handlers: dict[str, Callable[..., Arguments | None]] = {}
_never_given_up: set[str] = set()


class Postponed(Exception):
    """Raised by a job that should run at a later time instead. It does not count as a failure."""

    def __init__(self, until: datetime) -> None:
        self.until = until


def handles(kind: str, *, gives_up: bool = True) -> Callable[[Handler], Handler]:
    """Declare the function that runs a kind of job. Rows name the kind, so it must never change.

    The function must be safe to run twice, since a worker may die between doing the work and
    deleting the row. A long job does one batch, and returns the arguments for the next.
    """

    def declare(handler: Handler) -> Handler:
        _handlers[kind] = handler
        if not gives_up:
            _never_given_up.add(kind)
        return handler

    return declare


def enqueue(kind: str, *, lane: str = "", delay: timedelta = timedelta(), **arguments: Any) -> None:
    """Store a job as part of the current transaction. Staff can read its arguments.

    A job that waits for another machine names a `lane`. If the machine hangs, only that lane is
    then held up.
    """
    Job.objects.create(kind=kind, arguments=arguments, lane=lane, run_at=timezone.now() + delay)
    bus.publish_on_commit(TOPIC, "")


def claim(full_lanes: Collection[str] = ()) -> Job | None:
    """Lease the job that has been due for longest outside these lanes, if there is one."""
    while job := Job.objects.due().exclude(lane__in=full_lanes).first():
        unchanged = Job.objects.filter(pk=job.pk, run_at=job.run_at, lease=job.lease)
        if job.attempts >= MAX_ATTEMPTS:
            unchanged.update(run_at=None, lease="", error=WORKER_STOPPED)
            continue
        job.lease, job.attempts = secrets.token_hex(8), job.attempts + 1
        until = timezone.now() + LEASE
        if unchanged.update(lease=job.lease, run_at=until, attempts=F("attempts") + 1):
            return job
    return None


def renew(leases: Collection[str]) -> None:
    Job.objects.filter(lease__in=leases).update(run_at=timezone.now() + LEASE)


def run(job: Job) -> None:
    """Run a claimed job, and store how that went."""
    held = Job.objects.filter(pk=job.pk, lease=job.lease)
    try:
        # During a rolling upgrade, a kind may be known only to the newer workers.
        if job.kind not in _handlers:
            raise LookupError("This worker does not know this kind of job.")
        rest = _handlers[job.kind](**job.arguments)
    except Postponed as postponed:
        held.update(run_at=postponed.until, lease="", attempts=job.attempts - 1)
    except Exception as error:
        if isinstance(error, Error):
            release_connection()
        _note_failure(job, held, error)
    else:
        if rest is None:
            held.delete()
        else:
            held.update(arguments=rest, run_at=timezone.now(), lease="", attempts=0, error="")


def release_connection() -> None:
    """Hand back the database connection, as a job should before it waits for another machine."""
    if not connection.in_atomic_block:
        connection.close()


def retry(jobs: JobQuerySet) -> int:
    """Make these jobs due now, except those that are running. Returns how many that was."""
    count = jobs.filter(lease="").update(run_at=timezone.now(), attempts=0)
    bus.publish_on_commit(TOPIC, "")
    return count


def _note_failure(job: Job, held: JobQuerySet, error: Exception) -> None:
    # A mail server's answer may hold characters that a database refuses.
    text = f"{type(error).__name__}: {error}"[:MAX_ERROR_LENGTH]
    cause = "".join(letter if letter.isprintable() else " " for letter in text)
    attempts = job.attempts
    if job.kind in _never_given_up:
        attempts = min(attempts, MAX_COUNTED_ATTEMPTS)
    gives_up = attempts >= MAX_ATTEMPTS
    run_at = None if gives_up else timezone.now() + FIRST_RETRY * 2 ** (attempts - 1)
    held.update(run_at=run_at, lease="", error=cause, attempts=attempts)
    outlook = "for good" if gives_up else "and will be tried again"
    # An OSError comes from another machine or from the disk, so its traceback would not help.
    is_bug = not isinstance(error, OSError | Error)
    logger.error("Job %s failed %s: %s", job, outlook, cause, exc_info=error if is_bug else None)
