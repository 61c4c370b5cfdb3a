"""Works out what importing a list would do, without writing anything."""

import hashlib
from collections import Counter
from collections.abc import Mapping

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import User, name_keys, name_taken
from accounts.names import lookalikes
from lobby.roster import matching
from lobby.roster.matching import Entry, Outcome
from lobby.roster.people import Person

# Cutting a name to this length leaves room for a space and any number that it may need.
STEM_LENGTH = names.MAX_LENGTH - 6


def plan(people: list[Person], chosen_names: Mapping[str, str] | None = None) -> list[Entry]:
    """Return an entry for each person, in the list's order.

    `chosen_names` replaces proposals, by position. The earlier of two choices that clash wins, and
    one that cannot be had is passed over.
    """
    # Names are read before accounts. Someone whom another import adds in between is then
    # recognised, and is not taken for a namesake.
    free = _FreeNames()
    entries = matching.match(people)
    new = [entry for entry in entries if entry.outcome == Outcome.NEW]
    # Everyone who can have their own name gets it before any name is proposed.
    for entry in new:
        entry.remark = free.take(entry.person.wanted_name)
        entry.is_proposed = bool(entry.remark)
        entry.name = "" if entry.is_proposed else entry.person.wanted_name
    for position, choice in (chosen_names or {}).items():
        entry = entries[int(position)]
        if entry.is_proposed and not free.take(choice):
            entry.name = choice
    for entry in new:
        if not entry.name:
            _propose(entry, free)
    return entries


def digest(entries: list[Entry]) -> str:
    """Equal for two plans of one list if they would do the same."""
    text = "\n".join(f"{entry.outcome} {entry.name}" for entry in entries)
    return hashlib.sha256(text.encode()).hexdigest()


def count(entries: list[Entry]) -> dict[str, int]:
    counted = Counter(entry.outcome for entry in entries)
    return {outcome.value: counted[outcome] for outcome in Outcome}


def why_not_given(name: str) -> str:
    """Explain why a name that was chosen has been passed over."""
    return _broken_rule(name) or name_taken().messages[0]


def _broken_rule(name: str) -> str:
    try:
        names.validate_name(name)
    except ValidationError as error:
        return error.messages[0]
    return ""


def _propose(entry: Entry, free: "_FreeNames") -> None:
    person = entry.person
    if nearest := names.nearest_allowed(person.wanted_name) or names.nearest_allowed(person.name):
        entry.name = free.take_like(nearest)
    else:
        entry.is_proposed = False
        entry.refuse(entry.remark)


class _FreeNames:
    """Hands out names that clash neither with an account nor with each other."""

    def __init__(self) -> None:
        columns = list(name_keys(""))
        self._taken = {
            pair
            for keys in User.objects.values_list(*columns)
            for pair in zip(columns, keys, strict=True)
        }
        self._last_numbers: dict[str, int] = {}

    def take(self, name: str) -> str:
        """Reserve a name. Return why it cannot be had, or else ""."""
        if problem := _broken_rule(name):
            return problem
        keys = name_keys(name).items()
        if not self._taken.isdisjoint(keys):
            return _("That name, or one that looks just like it, is taken.")
        self._taken.update(keys)
        return ""

    def take_like(self, allowed: str) -> str:
        """Reserve a name, with a number after it if it needs one."""
        name, stem = allowed, lookalikes.spelling_key(allowed[:STEM_LENGTH])
        while self.take(name):
            number = self._last_numbers[stem] = self._last_numbers.get(stem, 1) + 1
            name = f"{allowed[: names.MAX_LENGTH - len(str(number)) - 1].strip()} {number}"
        return name
