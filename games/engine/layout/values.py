"""The kinds of value in a layout. One may come from a stranger, so each has its bounds."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

# Anything but controls, lone surrogates, and the marks that reorder the text around them.
_PRINTABLE = r"\A[^\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]*\Z"
_NAME = r"[A-Za-z0-9_-]{1,40}"

Symbol = Annotated[str, Meta(max_length=4, pattern=_PRINTABLE)]
Key = Annotated[str, Meta(max_length=40, pattern=_PRINTABLE)]
Label = Annotated[str, Meta(max_length=60, pattern=_PRINTABLE)]
Sentence = Annotated[str, Meta(max_length=300, pattern=_PRINTABLE)]
Paragraph = Annotated[str, Meta(max_length=1500, pattern=_PRINTABLE)]

ViewField = Annotated[str, Meta(pattern=rf"\A{_NAME}(\.{_NAME}){{0,3}}\Z")]
"""A field of the view. Dots lead into an object, as in `last_round.hands`."""
MoveField = Annotated[str, Meta(pattern=rf"\A{_NAME}\Z")]
Seat = Annotated[int, Meta(ge=0, le=63)]
FieldValues = Annotated[
    dict[MoveField, bool | Annotated[int, Meta(ge=-(2**53), le=2**53)] | Key],
    Meta(min_length=1, max_length=8),
]
"""Some fields of a move or an event, with the values that they must have."""

Colour = Literal[
    "black", "white", "grey", "brown", "red", "orange", "yellow", "green", "blue", "purple"
]

PLACEHOLDER = re.compile(r"\{([A-Za-z0-9_.-]+)(?::(\w+))?\}")
"""A field in a text, with the format to show it in: `{count}` or `{winner:player}`."""
FORMATS = ("player", "card", "die", "cell", "name")


class Described(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Base of all that a layout is made of."""


def check_formats(text: str) -> None:
    for field, shown_as in PLACEHOLDER.findall(text):
        if shown_as and shown_as not in FORMATS:
            raise ValueError(f"The format of `{field}` must be one of {', '.join(FORMATS)}")
