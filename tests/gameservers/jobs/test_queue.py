from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from gameservers.jobs import queue
from gameservers.jobs.models import Job
from tests.support.jobs import run_due_jobs

pytestmark = pytest.mark.django_db


@pytest.fixture
def done():
    """What the job `count` was run with. It goes down to 1, and fails for a negative number."""
    numbers = []

    @queue.handles("count")
    def count(number):
        numbers.append(number)
        if number < 0:
            raise OSError("No route\x00 to the host")
        return {"number": number - 1} if number > 1 else None

    return numbers


def fall_due():
    Job.objects.exclude(run_at=None).update(run_at=timezone.now() - timedelta(seconds=1))


def test_a_job_is_stored_with_its_cause_or_not_at_all(done):
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        queue.enqueue("count", number=5)
        raise ZeroDivisionError
    queue.enqueue("count", number=1)
    run_due_jobs()
    assert done == [1]
    assert not Job.objects.exists()


def test_a_long_job_takes_turns_with_the_others(done):
    queue.enqueue("count", number=3)
    queue.enqueue("count", number=0)
    run_due_jobs()
    assert done == [3, 0, 2, 1]


def test_a_dead_workers_job_is_taken_over_within_30_seconds_and_a_live_ones_is_not(done):
    queue.enqueue("count", number=2)
    first = queue.claim()
    assert queue.claim() is None
    assert Job.objects.get().run_at < timezone.now() + timedelta(seconds=25)

    fall_due()
    queue.renew([first.lease])
    assert queue.claim() is None
    assert queue.retry(Job.objects.all()) == 0

    fall_due()
    second = queue.claim()
    # The first worker was only stalled, and no longer has a say.
    queue.run(first)
    assert Job.objects.get().arguments == {"number": 2}
    queue.run(second)
    run_due_jobs()
    assert done == [2, 2, 1]


def test_a_failing_job_waits_ever_longer_then_stays_with_its_cause_until_retried(done):
    queue.enqueue("count", number=-1)
    waits = []
    for _ in range(queue.MAX_ATTEMPTS + 2):
        run_due_jobs()
        if run_at := Job.objects.get().run_at:
            waits.append(run_at - timezone.now())
        fall_due()
    assert len(done) == queue.MAX_ATTEMPTS
    assert waits == sorted(waits)
    assert waits[0] <= timedelta(seconds=10)
    assert sum(waits, timedelta()) > timedelta(hours=20)
    assert Job.objects.failed().get().error == "OSError: No route  to the host"

    assert queue.retry(Job.objects.all()) == 1
    run_due_jobs()
    assert len(done) == queue.MAX_ATTEMPTS + 1


def test_a_job_that_kills_every_worker_is_given_up(done):
    queue.enqueue("count", number=1)
    while queue.claim():
        fall_due()
    job = Job.objects.failed().get()
    assert (job.run_at, job.error) == (None, queue.WORKER_STOPPED)


def test_a_kind_from_a_newer_release_waits_for_a_worker_that_knows_it():
    queue.enqueue("from_the_future")
    run_due_jobs()
    assert Job.objects.failed().get().run_at > timezone.now()


def test_a_postponed_job_has_not_failed():
    later = timezone.now() + timedelta(hours=8)

    @queue.handles("sleep_in")
    def sleep_in():
        raise queue.Postponed(later)

    queue.enqueue("sleep_in")
    run_due_jobs()
    assert list(Job.objects.values_list("run_at", "attempts", "error")) == [(later, 0, "")]


def test_a_job_that_never_gives_up_is_tried_at_least_hourly():
    @queue.handles("persist", gives_up=False)
    def persist():
        raise OSError("Still down")

    queue.enqueue("persist")
    for _ in range(2 * queue.MAX_ATTEMPTS):
        run_due_jobs()
        assert Job.objects.failed().get().run_at < timezone.now() + timedelta(hours=1)
        fall_due()


def test_a_full_lane_and_a_delayed_job_are_passed_over(done):
    queue.enqueue("count", lane="hanging", number=1)
    queue.enqueue("count", delay=timedelta(minutes=1), number=2)
    queue.enqueue("count", number=3)
    assert queue.claim(["hanging"]).arguments == {"number": 3}
    assert queue.claim(["hanging"]) is None
