"""The form for a correction, which the site and the admin share."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusal import Refusal
from lobby.tournaments import corrections
from lobby.tournaments.models import Correction, Pairing


class OrganisersForm(forms.Form):
    def __init__(self, data: Mapping[str, Any] | None, **kwargs: Any) -> None:
        super().__init__(data, label_suffix="", **kwargs)

    def add_refusal(self, refusal: Refusal) -> None:
        """Put the message beside the field that it names, if the form has that field."""
        named = [name for name in refusal.fields if name in self.fields]
        self.add_error(named[0] if named else None, refusal.message)


class CorrectionForm(OrganisersForm):
    ABSENT = 0

    def __init__(self, data: Mapping[str, Any] | None, pairing: Pairing) -> None:
        super().__init__(data)
        self.pairing = pairing
        entries = pairing.tournament.entries.prefetch_related("entrants").in_bulk(pairing.entries)
        numbers = range(1, len(pairing.entries) + 1)
        choices = [(place, _("Place %(place)d") % {"place": place}) for place in numbers]
        for index, entry_id in enumerate(pairing.entries):
            self.fields[f"place_{index}"] = forms.TypedChoiceField(
                label=str(entries[entry_id]),
                coerce=int,
                choices=[*choices, (self.ABSENT, _("Did not turn up"))],
                initial=(pairing.places[index] or self.ABSENT) if pairing.places else 1,
            )
        self.fields["reason"] = forms.CharField(
            label=_("Reason"),
            help_text=_("Everyone sees it, with your name."),
            max_length=Correction.MAX_REASON_LENGTH,
        )

    def save(self, user: User) -> bool:
        """Correct the result if the form is valid, and return whether that worked."""
        if not self.is_valid():
            return False
        pairing, (*chosen, reason) = self.pairing, self.cleaned_data.values()
        places = [None if place == self.ABSENT else place for place in chosen]
        try:
            table = (pairing.round, pairing.number)
            corrections.correct(pairing.tournament_id, user, *table, places, reason)
        except Refusal as refusal:
            self.add_refusal(refusal)
        return not self.errors
