from typing import Any

from django.core.management.base import BaseCommand

from lobby.ratings import rating


class Command(BaseCommand):
    help = "Move ratings for the rated results that a fault left out. It is safe to repeat."

    def handle(self, *args: Any, **options: Any) -> None:
        count = sum(rating.rate(session) for session in rating.missed())
        self.stdout.write(f"Results rated: {count}")
