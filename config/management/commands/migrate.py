from collections.abc import Sized
from typing import Any

from django.apps import AppConfig
from django.core.management.commands import migrate
from django.db.models.signals import pre_migrate

from config.backups import automatic


class Command(migrate.Command):
    help = "Updates the database's tables. A SQLite database is backed up first."

    def handle(self, *args: Any, **options: Any) -> None:
        # Only this signal knows that something is really about to change.
        pre_migrate.connect(self._back_up)
        try:
            super().handle(*args, **options)
        finally:
            pre_migrate.disconnect(self._back_up)

    def _back_up(self, sender: AppConfig, plan: Sized, **kwargs: Any) -> None:
        # It is sent once for each app.
        pre_migrate.disconnect(self._back_up)
        if plan and (file := automatic.before_migrating()):
            self.stdout.write(f"Backed up the database to {file}")
            self.stdout.flush()
