import os
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.template.defaultfilters import filesizeformat

from config.backups import archive


class Command(BaseCommand):
    help = "Writes the SQLite database and the keys to one file. Games can go on meanwhile."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", help="Or a folder, to get a dated file in it. A final / makes the folder."
        )
        parser.add_argument("--force", action="store_true", help="Replace an earlier backup.")

    def handle(self, *, force: bool, **options: Any) -> None:
        file = Path(options["file"]).expanduser()
        # Path drops a final slash, so it is looked for in what was typed.
        is_folder = file.is_dir() or str(options["file"]).endswith(("/", os.sep))
        if is_folder:
            file /= f"parlour-{archive.stamp()}.zip"
        archive.write(file, overwrite=force, make_folder=is_folder)
        size = filesizeformat(file.stat().st_size).replace("\N{NO-BREAK SPACE}", " ")
        self.stdout.write(f"Backed up to {file} ({size}). It holds the keys: keep it private.")
