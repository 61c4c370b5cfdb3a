"""The limit on a file that is uploaded in the admin."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

MAX_UPLOAD_MEGABYTES = 5
MAX_UPLOAD_BYTES = MAX_UPLOAD_MEGABYTES * 1024 * 1024
TOO_LARGE = format_lazy(
    _("This file is too large. The limit is {limit} MB."), limit=MAX_UPLOAD_MEGABYTES
)


class BoundedFileInput(forms.FileInput):
    """Its script refuses a file before it is sent, since the server would cut a huge one off."""

    class Media:
        js = ("lobby/upload-limit.js",)

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        limit = {"data-max-bytes": MAX_UPLOAD_BYTES, "data-too-large": TOO_LARGE}
        super().__init__({**limit, **(attrs or {})})


class BoundedFileField(forms.FileField):
    widget = BoundedFileInput

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and value.size > MAX_UPLOAD_BYTES:
            raise ValidationError(TOO_LARGE, code="too_large")
