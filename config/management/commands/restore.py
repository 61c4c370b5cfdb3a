from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from config.backups.restoring import restore


class Command(BaseCommand):
    help = "Puts a backup in the place of the SQLite database and the keys. Stop the server first."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="Made by `parlour backup`.")

    def handle(self, *, file: Path, **options: Any) -> None:
        restored = restore(file.expanduser())
        self.stdout.write(f"Restored the site as it was at {restored.made_at}.")
        if restored.replaced:
            self.stdout.write(f"What it replaced is in {restored.replaced}")
        if not restored.key_is_in_use:
            self.stderr.write(
                "parlour: The backup has another secret key. Set PARLOUR_SECRET_KEY to the one in "
                "its file `secret_key`, or everyone is logged out and guests cannot come back."
            )
