from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts import invitations
from accounts.addresses.site import means_this_computer, site_origin
from config.server import database


class Command(BaseCommand):
    help = "Prints a link with which someone can become a member."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--uses", type=int, default=1, metavar="N", help="How many people can use it (1)."
        )
        parser.add_argument(
            "--days",
            type=int,
            default=invitations.DEFAULT_DAYS,
            metavar="D",
            help="For how many days it works (%(default)s).",
        )

    def handle(self, *, uses: int, days: int, **options: Any) -> None:
        if not 1 <= uses <= invitations.MAX_USES:
            raise CommandError(f"--uses must be from 1 to {invitations.MAX_USES}.")
        if not 1 <= days <= invitations.MAX_DAYS:
            raise CommandError(f"--days must be from 1 to {invitations.MAX_DAYS}.")
        database.create_if_new()
        link = site_origin() + invitations.create(None, uses=uses, days=days).path
        self.stdout.write(link)
        if means_this_computer(link):
            self.stderr.write(
                "That address works only on this computer. For others, set PARLOUR_PUBLIC_URL, "
                "or copy the link from Invitations in the admin."
            )
