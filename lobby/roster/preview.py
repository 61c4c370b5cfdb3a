"""An uploaded list between its upload and its import, while proposed names can be edited."""

from collections.abc import Mapping
from dataclasses import asdict

from accounts import names
from lobby.roster import cells, people, planning
from lobby.roster.matching import Entry, Outcome
from lobby.roster.models import MemberImport


def create(file_name: str, content: bytes) -> MemberImport:
    found = people.read(content)
    return MemberImport.objects.create(
        file_name=cells.clean(file_name)[:255],
        notes=found.notes,
        people=[asdict(person) for person in found.people],
    )


class Preview:
    def __init__(self, upload: MemberImport) -> None:
        self.upload = upload
        self._people = [people.Person(**fields) for fields in upload.people]
        self.entries = planning.plan(self._people, upload.chosen_names)
        self.errors: dict[int, tuple[str, str]] = {}
        """By position: a name that was typed but cannot be had, and the reason."""

    def rename(self, form: Mapping[str, object]) -> None:
        """Store the names in a form's fields `name-POSITION`, as far as they can be had."""
        before = self._proposals()
        typed = {
            position: names.tidy(cells.clean(str(form.get(f"name-{position}", name))))
            for position, name in before.items()
        }
        if typed == before:
            return
        # Unchanged names come first, so that an edit cannot take the name of another row.
        chosen = dict(sorted(typed.items(), key=lambda pair: pair[1] != before[pair[0]]))
        self.entries = planning.plan(self._people, chosen)
        for position, given in self._proposals().items():
            if (name := typed.get(position, given)) != given:
                self.errors[int(position)] = name, planning.why_not_given(name)
        unfinished = MemberImport.objects.filter(pk=self.upload.pk, imported_at=None)
        unfinished.update(chosen_names=self._proposals())

    def by_urgency(self) -> list[Entry]:
        """Return the entries with those first that the admin should look at."""
        return sorted(
            self.entries,
            key=lambda entry: (
                entry.outcome != Outcome.REFUSED,
                not entry.is_proposed,
                not entry.remark,
                entry.outcome != Outcome.NEW,
            ),
        )

    def _proposals(self) -> dict[str, str]:
        return {str(entry.position): entry.name for entry in self.entries if entry.is_proposed}
