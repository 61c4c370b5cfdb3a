"""What a prompt may ask for when its moves are too many to list.

A form holds no words. It gives each field's bounds, which `legality` holds a move against.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

MAX_FIELDS = 8
MAX_TEXT_LENGTH = 500
MAX_CHOICES = 1000
MAX_SELECTED = 100
# The largest whole number that JavaScript holds exactly.
MAX_NUMBER = 2**53 - 1


class TextInput(Struct, frozen=True, tag_field="type", tag="text"):
    """One line of text. Lengths are in code points, without the white space around it."""

    max_length: int = 40
    min_length: int = 1

    def __post_init__(self) -> None:
        _check_bounds("A TextInput's lengths", 0, self.min_length, self.max_length, MAX_TEXT_LENGTH)


class NumberInput(Struct, frozen=True, tag_field="type", tag="number"):
    """A whole number from `min` to `max`."""

    min: int
    max: int

    def __post_init__(self) -> None:
        _check_bounds("A NumberInput's min and max", -MAX_NUMBER, self.min, self.max, MAX_NUMBER)


class Selection(Struct, frozen=True, tag_field="type", tag="selection"):
    """A list of `min` to `max` of the choices, in the order chosen.

    A choice can be taken as often as it is offered.
    """

    choices: Sequence[Any]
    min: int
    max: int

    def __post_init__(self) -> None:
        _check_bounds("A Selection's min and max", 0, self.min, self.max, MAX_SELECTED)
        if not isinstance(self.choices, list | tuple):
            raise TypeError("A Selection's choices must be a list or a tuple.")
        if not self.min <= len(self.choices) <= MAX_CHOICES:
            raise ValueError(f"This Selection must offer {self.min} to {MAX_CHOICES} choices.")


class Fixed(Struct, frozen=True, tag_field="type", tag="fixed"):
    """A field that always has this value, such as one that says which kind of move it is."""

    value: Any


Input = TextInput | NumberInput | Selection | Fixed
Form = Mapping[str, Input]
"""The input for each field of a move, by the field's name in JSON."""


def asks_for_text(form: Form | None) -> bool:
    return form is not None and any(isinstance(field, TextInput) for field in form.values())


def check_form(form: Form) -> None:
    if not (isinstance(form, dict) and 1 <= len(form) <= MAX_FIELDS):
        raise ValueError(f"A form is a dict of 1 to {MAX_FIELDS} fields.")
    for name, field in form.items():
        if not (isinstance(name, str) and isinstance(field, Input)):
            raise TypeError(
                f"The form's field {name!r} must be a TextInput, NumberInput, Selection or Fixed."
            )


def _check_bounds(what: str, lowest: int, low: int, high: int, highest: int) -> None:
    if not (type(low) is type(high) is int and lowest <= low <= high <= highest):
        raise ValueError(f"{what} must be whole numbers, in order, from {lowest} to {highest}.")
