"""A password that the admin enters for another service, and that is never shown again."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _


class KeepsSecret(forms.ModelForm[Any]):
    """Its secret field is always empty, and leaving it so keeps what is stored."""

    SECRET_FIELD: str

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._stored = getattr(self.instance, self.SECRET_FIELD)
        if field := self.fields.get(self.SECRET_FIELD):
            attributes = {"autocomplete": "new-password", "class": "vTextField"}
            field.widget = forms.PasswordInput(attributes)
            if self._stored:
                field.help_text = _("It is stored, and never shown. Leave this empty to keep it.")

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get(self.SECRET_FIELD) == "":
            self.cleaned_data[self.SECRET_FIELD] = self._stored
        super().clean()
        return self.cleaned_data
