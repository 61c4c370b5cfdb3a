"""Running the stored jobs in tests that have no server to do it."""

from gameservers.jobs import queue


def run_due_jobs():
    while job := queue.claim():
        queue.run(job)
