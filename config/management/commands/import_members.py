import io
import sys
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusal import Refusal
from config.server import database
from lobby.roster import importing, people, planning, welcome
from lobby.roster.matching import Entry, Outcome
from lobby.site import mailer
from lobby.site.uploads import MAX_UPLOAD_BYTES

MAX_ATTEMPTS = 3


class Command(BaseCommand):
    help = "Adds the people in a CSV, xlsx or ods file as members. It is safe to repeat."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="the club's list")
        parser.add_argument("--dry-run", action="store_true", help="only say what would be done")
        parser.add_argument(
            "--language",
            choices=[code for code, _name in settings.LANGUAGES],
            default=settings.LANGUAGE_CODE,
            help="of the mail and the output, and of a text file that is not in Unicode",
        )

    def handle(self, *, file: Path, dry_run: bool, language: str, **options: Any) -> None:
        # A name that the locale cannot print would end the output, and lose the links after it.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        try:
            with file.open("rb") as opened:
                content = opened.read(MAX_UPLOAD_BYTES + 1)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        database.create_if_new()
        with translation.override(language):
            try:
                found = people.read(content)
                has_mail = mailer.is_configured()
                entries, added = (planning.plan(found.people), {}) if dry_run else _add(found)
            except Refusal as refusal:
                raise CommandError(refusal.message) from None
            for entry in entries:
                self.stdout.write(_line(entry, added.get(entry.position), has_mail))
            self._sum_up(entries, found.notes, dry_run, has_mail)

    def _sum_up(self, entries: list[Entry], notes: list[str], dry_run: bool, mail: bool) -> None:
        """Standard output has only the people, so that it can be passed on as it is."""
        counts = planning.count(entries)
        total = _("New: %(new)d. Already members: %(member)d. Repeated rows: %(repeated)d.")
        lines = [*notes, total % counts]
        if dry_run:
            lines.append(_("This was a dry run, so nothing was changed."))
        elif mail and any(e.outcome == Outcome.NEW and e.person.email for e in entries):
            lines.append(_("The mail goes out while the site is running."))
        if counts["new"] and (warning := welcome.address_warning()):
            lines.append(warning)
        self.stdout.flush()
        self.stderr.write("\n".join(lines), style_func=str)
        if counts["refused"]:
            refused = _("Rows refused: %(refused)d. They do not hold up the others.")
            raise CommandError(refused % counts)


def _add(found: people.MemberList) -> tuple[list[Entry], dict[int, User]]:
    for _attempt in range(MAX_ATTEMPTS):
        entries = planning.plan(found.people)
        try:
            return entries, importing.add_members(entries)
        except importing.Overtaken:
            continue
    raise importing.Overtaken


def _line(entry: Entry, user: User | None, has_mail: bool) -> str:
    person = entry.person
    outcome = {
        Outcome.NEW: _("added") if user else _("would be added"),
        Outcome.MEMBER: _("already a member"),
        Outcome.REPEATED: _("repeated"),
        Outcome.REFUSED: _("refused"),
    }[entry.outcome]
    name = entry.name or person.wanted_name
    who = [name, person.email and f"<{person.email}>"]
    parts = [f"{person.place}:", " ".join(filter(None, who)) + ":", f"{outcome}."]
    if person.name and name != person.name:
        parts.append(_("Listed as “%(name)s”.") % {"name": person.name})
    parts.append(entry.remark)
    if user:
        parts.append(_("The link is mailed.") if has_mail and user.email else welcome.link(user))
    return " ".join(part for part in parts if part not in ("", ":"))
