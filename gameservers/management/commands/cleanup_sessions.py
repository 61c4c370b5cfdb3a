import time
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import Error

from gameservers import slugs
from gameservers.cleanup import service
from gameservers.threads import with_connection

LOOP_SECONDS = 60


class Command(BaseCommand):
    help = "End expired sessions, and purge what has been kept long enough."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="only say what would be done")
        parser.add_argument("--loop", action="store_true", help="repeat until interrupted")

    def handle(self, *args: Any, dry_run: bool, loop: bool, **options: Any) -> None:
        while True:
            try:
                with_connection(slugs.load)
                self._report(with_connection(service.preview if dry_run else service.run), dry_run)
            except Error as error:
                problem = f"Cannot use the database: {error}. Has `parlour serve` set it up?"
                if not loop:
                    raise CommandError(problem) from None
                self.stderr.write(problem)
            if not loop:
                return
            time.sleep(settings.PARLOUR_CLEANUP_SECONDS or LOOP_SECONDS)

    def _report(self, summary: service.Summary, dry_run: bool) -> None:
        for line in summary.lines():
            self.stdout.write(line)
        ended, purged = len(summary.expired), sum(summary.purged.values())
        if dry_run:
            self.stdout.write(f"Would end {ended} expired and purge {purged}. Nothing was changed.")
        else:
            self.stdout.write(f"Ended {ended} expired and purged {purged}.")
        self.stdout.flush()
