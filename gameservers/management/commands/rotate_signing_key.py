from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from gameservers.registry import signing_keys


class Command(BaseCommand):
    help = "Signs tickets with a new key from now on. The old one stays published for an hour."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--withdraw", action="store_true", help="Withdraw older keys at once, as after a leak."
        )

    def handle(self, *, withdraw: bool, **options: Any) -> None:
        key = signing_keys.rotate(withdraw)
        self.stdout.write(f"Tickets are now signed with the key {key.id}.")
