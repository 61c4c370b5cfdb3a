"""The form in which a user chooses what reaches them by which channel, and their quiet hours."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from lobby.notifications.models import Channel, Kind, Preferences


class NotificationSettingsForm(forms.Form):
    def __init__(self, stored: Preferences, data: Mapping[str, Any] | None) -> None:
        super().__init__(data, label_suffix="")
        for channel in Channel.values:
            self.fields[channel] = forms.MultipleChoiceField(
                choices=Kind.choices, initial=stored.kinds_for(channel), required=False
            )
        for name, label in (("quiet_from", _("From")), ("quiet_until", _("Until"))):
            self.fields[name] = forms.TimeField(
                label=label,
                initial=getattr(stored, name),
                required=False,
                widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
            )

    def rows(self) -> list[tuple[Kind, list[tuple[Channel, bool]]]]:
        """Return each kind, with whether it is ticked for each channel."""
        return [
            (kind, [(channel, kind in self[channel].value()) for channel in Channel])
            for kind in Kind
        ]
