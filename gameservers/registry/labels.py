"""Text that a server chooses and players read: its name, a game's title."""

import regex
from django.utils.translation import gettext as _

from accounts.refusal import Refusal

MAX_LENGTH = 60

# Controls, lone surrogates, and what reorders the text around it.
_UNPRINTABLE = regex.compile(r"[\p{Cc}\p{Cs}\p{Bidi_Control}]")
_VISIBLE = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}--\p{Default_Ignorable_Code_Point}]", regex.V1)


def checked(text: str, field: str) -> str:
    label = " ".join(text.split())
    if len(label) > MAX_LENGTH or _UNPRINTABLE.search(label) or not _VISIBLE.search(label):
        message = _("Use 1 to %(max)d characters that can be seen.") % {"max": MAX_LENGTH}
        raise Refusal.invalid(field, message)
    return label


def printable(text: str, length: int) -> str:
    """Shorten a text and drop its unprintable characters, where that is better than refusing it."""
    return _UNPRINTABLE.sub("", text[:length])
