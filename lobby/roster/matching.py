"""Decides which people in a list have an account already, and which rows are ambiguous."""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.sanctions import Sanction
from lobby.roster.people import Person, name_key


class Outcome(StrEnum):
    NEW = "new"
    MEMBER = "member"
    REPEATED = "repeated"
    REFUSED = "refused"


@dataclass
class Entry:
    """What an import does with one person."""

    position: int
    person: Person
    outcome: Outcome = Outcome.NEW
    name: str = ""
    """The name of the account, whether it is new or not."""
    remark: str = ""
    is_proposed: bool = False

    def refuse(self, cause: str) -> None:
        self.outcome, self.remark = Outcome.REFUSED, cause


@dataclass(frozen=True)
class Account:
    id: int
    name: str
    email: str
    is_guest: bool
    is_barred: bool
    listed_name: str
    listed_email: str
    fingerprint: str

    @cached_property
    def keys(self) -> set[str]:
        return {name_key(name) for name in (self.name, self.listed_name) if name}


def match(people: list[Person]) -> list[Entry]:
    """Return an entry for each person. Those that are left as `NEW` have no name yet."""
    entries = [Entry(position, person) for position, person in enumerate(people)]
    for entry in entries:
        if entry.person.problem:
            entry.refuse(entry.person.problem)
    matcher = _Matcher(entries)
    # The surest evidence comes first, because each account is given to one row only.
    matcher.match_exactly()
    matcher.drop_repeats()
    matcher.match_by_address()
    matcher.match_by_name()
    return entries


def _accounts() -> list[Account]:
    banned = set(Sanction.objects.bans().values_list("user", flat=True))
    listed = ("imported__listed_name", "imported__listed_email", "imported__fingerprint")
    rows = User.objects.order_by("pk").values_list(
        "pk", "name", "email", "is_guest", "is_active", *listed
    )
    return [
        Account(pk, name, email, is_guest, pk in banned or not is_active, *(s or "" for s in rest))
        for pk, name, email, is_guest, is_active, *rest in rows
    ]


class _Matcher:
    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries
        self.accounts = _accounts()
        self.claimed: set[int] = set()

    def match_exactly(self) -> None:
        imported = {account.fingerprint: account for account in self.accounts}
        members = {(a.name, a.email.lower()): a for a in self.accounts if not a.is_guest}
        for entry in self._undecided():
            person = entry.person
            account = members.get((person.wanted_name, person.email.lower()))
            account = account or imported.get(person.fingerprint)
            if account and account.id not in self.claimed:
                is_sure = person.email or account.listed_name
                doubt = _("That account has this name. If it is someone else’s, add an initial.")
                self._claim(entry, account, "" if is_sure else doubt)

    def drop_repeats(self) -> None:
        usable = [entry for entry in self.entries if entry.outcome != Outcome.REFUSED]
        # Of two rows for one person, the one to keep has an account, or else an address.
        usable.sort(key=lambda entry: (entry.outcome == Outcome.NEW, not entry.person.email))
        same: dict[str, Person] = {}
        namesakes: dict[tuple[str, str], Person] = {}
        imported = {account.fingerprint: account for account in self.accounts}
        for entry in usable:
            person = entry.person
            twin = same.setdefault(person.fingerprint, person)
            namesake = namesakes.setdefault(person.keys, person)
            if entry.outcome != Outcome.NEW or not person.name:
                continue
            if twin is not person and (person.email or person.other_cells == twin.other_cells):
                entry.outcome = Outcome.REPEATED
                entry.remark = _("%(place)s lists the same person.") % {"place": twin.place}
            elif namesake is not person and not person.email:
                cause = _(
                    "%(place)s has the same name, and no address tells them apart. "
                    "If they are two people, add an initial or an address."
                )
                entry.refuse(cause % {"place": namesake.place})
            elif account := imported.get(person.fingerprint):
                self._claim(entry, account)

    def match_by_address(self) -> None:
        owners, families = defaultdict(list), defaultdict(list)
        for account in self.accounts:
            for address in {account.email.lower(), account.listed_email.lower()} - {""}:
                owners[address].append(account)
        for entry in self._undecided():
            families[entry.person.email.lower()].append(entry)
        for address, entries in families.items():
            self._match_family(entries, owners[address])

    def _match_family(self, entries: list[Entry], accounts: list[Account]) -> None:
        """Share out the accounts that have one address among the rows that have it."""
        by_key = {key: account for account in self._unclaimed(accounts) for key in account.keys}
        for entry in entries:
            if found := self._unclaimed([by_key[k] for k in entry.person.keys if k in by_key]):
                self._claim(entry, found[0])
        entries = [entry for entry in entries if entry.outcome == Outcome.NEW]
        accounts = self._unclaimed(accounts)
        if len(entries) <= len(accounts):
            remark = _("That account has this address. If two people share it, list them both.")
            for entry, account in zip(entries, accounts, strict=False):
                self._claim(entry, account, remark)
        elif accounts:
            cause = _(
                "The member %(name)s has this address, and several rows share it. "
                "Write %(name)s as the name in the row that is theirs, or in a new one."
            )
            for entry in entries:
                entry.refuse(cause % {"name": accounts[0].name})

    def match_by_name(self) -> None:
        """A name alone counts for accounts that came from a list, and for those that are barred."""
        namesakes = defaultdict(list)
        for account in self._unclaimed(self.accounts):
            if account.listed_name or account.is_barred:
                for key in account.keys:
                    namesakes[key].append(account)
        for entry in self._undecided():
            person = entry.person
            found = self._unclaimed([each for key in person.keys for each in namesakes[key]])
            if not person.name:
                entry.refuse(_("This row has no name."))
            elif found:
                self._match_namesake(entry, found[0])

    def _match_namesake(self, entry: Entry, account: Account) -> None:
        email = entry.person.email
        if not account.listed_name:
            if not (email and account.email):
                cause = _(
                    "%(name)s is the name of a banned or deactivated account. "
                    "If this is someone else, add an initial."
                )
                entry.refuse(cause % {"name": account.name})
        elif not email:
            self._claim(entry, account)
        elif not (account.email or account.listed_email):
            remark = _("The account has no address, and an import does not add one.")
            self._claim(entry, account, remark)
        else:
            cause = _(
                "%(name)s was imported earlier with another address. If this is the same person, "
                "change their address under Users. If not, add an initial."
            )
            entry.refuse(cause % {"name": account.name})

    def _undecided(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.outcome == Outcome.NEW]

    def _unclaimed(self, accounts: list[Account]) -> list[Account]:
        return [account for account in accounts if account.id not in self.claimed]

    def _claim(self, entry: Entry, account: Account, remark: str = "") -> None:
        self.claimed.add(account.id)
        if account.is_barred:
            remark = _("The account is banned or deactivated, and stays so.")
        entry.outcome, entry.name, entry.remark = Outcome.MEMBER, account.name, remark
