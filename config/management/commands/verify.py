import re
import sys
from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any, NoReturn

from django.core.management.base import BaseCommand, CommandParser

from games.engine.verification import Broken, Record, Unreadable, read_record, verify

DOES_NOT_HOLD = 1
UNREADABLE = 2
NO_RULES = 3


def hex_digits(text: str) -> str:
    if not re.fullmatch("[0-9a-fA-F]{1,64}", text.strip()):
        raise ArgumentTypeError("give 1 to 64 hex digits")
    return text.strip()


class Command(BaseCommand):
    help = "Checks an ended game's record, offline. Exits with 0 only if it holds."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("record", type=Path, help="The downloaded JSON file.")
        parser.add_argument("--commitment", type=hex_digits, help="As shown before play.")
        parser.add_argument("--seed", type=hex_digits, help="The seed that you sent.")

    def handle(
        self, *, record: Path, commitment: str | None, seed: str | None, **options: Any
    ) -> None:
        try:
            report = verify(read_file(record), commitment, seed)
        except Unreadable as error:
            self._fail(f"Cannot check {record}: {error}", UNREADABLE)
        except Broken as error:
            self._fail(f"The record does NOT hold. {error}", DOES_NOT_HOLD)
        if report.missing_rules:
            self.stdout.write(
                f"The record is NOT verified: the rules of {report.missing_rules} are not "
                "installed, so its result could be anything."
            )
        else:
            self.stdout.write("The record holds.")
        for line in report.checked:
            self.stdout.write(f"  Checked: {line}")
        for line in report.unchecked:
            self.stdout.write(f"  Not checked: {line}")
        self.stdout.write("No record can show that the server's operator did not look ahead.")
        if report.missing_rules:
            sys.exit(NO_RULES)

    def _fail(self, message: str, status: int) -> NoReturn:
        # The message may quote the file, which must not get to steer the terminal.
        self.stderr.write("".join(each if each.isprintable() else " " for each in message))
        sys.exit(status)


def read_file(path: Path) -> Record:
    try:
        with path.open("rb") as file:
            return read_record(file)
    except OSError as error:
        raise Unreadable(f"{error.strerror}.") from None
