"""The rules for a user's name."""

import unicodedata

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_LENGTH = 30

# Hangul fillers count as letters and variation selectors as marks, so the general category alone
# would let them through.
_INVISIBLE = regex.compile(
    r"[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}\p{Cs}\p{Z}--[ ]]", flags=regex.V1
)
_APOSTROPHES = regex.compile(r"['’‘`´]")
_NOT_ALLOWED = regex.compile(r"[^\p{L}\p{Mn}\p{Mc}\p{Nd}_＿－-]+")
# Five marks cover a Burmese or Tibetan syllable; many more spill over the lines around the name.
_WELL_FORMED = regex.compile(r"(?:\p{L}[\p{Mn}\p{Mc}]{0,5}|[\p{Nd} _＿－-])+")


def tidy(name: str) -> str:
    """The name as it is stored: composed, with single spaces and none at the ends."""
    if len(name) > MAX_LENGTH * 10:
        # Validation will refuse this anyway, and normalising a long run of marks takes quadratic
        # time.
        return name
    words = unicodedata.normalize("NFC", name).replace("\N{IDEOGRAPHIC SPACE}", " ").split(" ")
    return " ".join(filter(None, words))


def nearest_allowed(text: str) -> str:
    """Turn someone's name from elsewhere into one that the rules allow, or else into ""."""
    spaced = _NOT_ALLOWED.sub(" ", _APOSTROPHES.sub("", text[: MAX_LENGTH * 10]))
    name = tidy(_INVISIBLE.sub("", spaced))[:MAX_LENGTH].strip()
    try:
        validate_name(name)
    except ValidationError:
        return ""
    return name


def sort_key(name: str) -> str:
    """Return a name without case or accents, as lists are sorted and searched."""
    return regex.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name).casefold())


def validate_name(name: str) -> None:
    """Refuse a tidied name that breaks the rules. The model checks whether it is taken."""
    if not name:
        raise ValidationError(_("Enter a name."), code="required")
    if len(name) > MAX_LENGTH:
        raise ValidationError(
            _("A name can have at most %(limit)d characters.") % {"limit": MAX_LENGTH},
            code="max_length",
        )
    if _INVISIBLE.search(name):
        raise ValidationError(
            _("This name contains an invisible character. Try typing it instead of pasting it."),
            code="invisible",
        )
    # A letter that is newer than this Python's Unicode tables could not be folded.
    unknown = any(unicodedata.category(character) == "Cn" for character in name)
    if unknown or not _WELL_FORMED.fullmatch(name):
        raise ValidationError(
            _("A name can contain only letters, digits, spaces, “_” and “-”."), code="invalid"
        )
