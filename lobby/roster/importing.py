"""Stores the accounts that a plan adds."""

from dataclasses import asdict, replace

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import NEVER_SEEN, User, name_columns
from accounts.refusal import Refusal
from lobby.roster import welcome
from lobby.roster.matching import Entry, Outcome
from lobby.roster.models import ImportedMember, MemberImport
from lobby.site import mailer


class Overtaken(Refusal):
    """The plan no longer holds, because someone has registered or been imported since."""

    def __init__(self) -> None:
        message = _("The site’s members changed meanwhile, so nothing was imported. Try again.")
        super().__init__("overtaken", message)


def add_members(entries: list[Entry], upload: MemberImport | None = None) -> dict[int, User]:
    """Add all the new people or none, and have them mailed. Return the accounts by position."""
    new = [entry for entry in entries if entry.outcome == Outcome.NEW]
    # The rows are made before the transaction, which holds SQLite's write lock.
    users = {entry.position: _user(entry) for entry in new}
    has_mail = mailer.is_configured()
    records = [
        ImportedMember(
            user=users[entry.position],
            listed_name=entry.person.name,
            listed_email=entry.person.email,
            fingerprint=entry.person.fingerprint,
            upload=upload,
            mail_due=has_mail and bool(entry.person.email),
        )
        for entry in new
    ]
    try:
        with transaction.atomic():
            if upload:
                _finish(upload, entries)
            User.objects.bulk_create(users.values())
            ImportedMember.objects.bulk_create(records)
            if any(record.mail_due for record in records):
                welcome.start_mailing()
    except IntegrityError:
        raise Overtaken from None
    return users


def _user(entry: Entry) -> User:
    return User(
        name=entry.name,
        email=entry.person.email,
        password=make_password(None),
        last_seen=NEVER_SEEN,
        **name_columns(entry.name),
    )


def _finish(upload: MemberImport, entries: list[Entry]) -> None:
    refused = [
        asdict(replace(entry.person, problem=entry.remark))
        for entry in entries
        if entry.outcome == Outcome.REFUSED
    ]
    unfinished = MemberImport.objects.filter(pk=upload.pk, imported_at=None)
    if not unfinished.update(imported_at=timezone.now(), people=refused, chosen_names={}):
        raise Overtaken
