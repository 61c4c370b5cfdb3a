"""Makes up moves that fit a form: at its bounds, with odd text, and with the game's own words."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase
from typing import Any

import msgspec

from games.engine.forms import Fixed, Form, Input, NumberInput, Selection, TextInput
from games.engine.legality import FORBIDDEN, SPACES
from games.engine.types import Rng

MAX_EXTRA_LETTERS = 10
ODD_TEXTS = (
    *("word", "Two words", "0", "-1", "1.5", "²", "null", "?", "(", "[a", "\\", "'\"", "%s %(a)s"),
    *("{0}", "<b>bold</b>", "ß", "İ", "ǆ", "café", "cafe\u0301", "\u0301", "ＷＩＤＥ", "ёлка"),
    *("苹果", "שלום", "🙂", "👩\u200d🚀", "\ufdfa"),
)


def at_bounds(form: Form) -> list[dict[str, Any]]:
    """Two moves: one with the least that each field allows, and one with the most."""
    return [{name: _bounds(field)[end] for name, field in form.items()} for end in (0, 1)]


def at_random(form: Form, known: Sequence[Any], rng: Rng) -> dict[str, Any]:
    """A move whose text and numbers are often taken from `known`, and so may hit a secret."""
    return {name: _any_value(field, known, rng) for name, field in form.items()}


def parts(value: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """A JSON value and every value inside it, each with the keys that lead to it."""
    yield path, value
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from parts(inner, (*path, key))


def as_json(value: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def _bounds(field: Input) -> tuple[Any, Any]:
    match field:
        case TextInput():
            return "x" * field.min_length, "x" * field.max_length
        case NumberInput():
            return field.min, field.max
        case Selection():
            return as_json(field.choices[: field.min]), as_json(field.choices[::-1][: field.max])
        case Fixed():
            return as_json(field.value), as_json(field.value)


def _any_value(field: Input, known: Sequence[Any], rng: Rng) -> Any:
    match field:
        case TextInput():
            words = [each for each in known if isinstance(each, str) and not FORBIDDEN.search(each)]
            length = field.min_length + rng.randrange(MAX_EXTRA_LETTERS)
            letters = "".join(rng.choice(ascii_lowercase) for _ in range(length))
            text = rng.choice(rng.choice([ODD_TEXTS, [letters], words or ODD_TEXTS]))
            text = rng.choice([text, text, text.upper(), f"{text}s"])
            return text[: field.max_length].strip(SPACES).ljust(field.min_length, "x")
        case NumberInput(low, high):
            numbers = [each for each in (0, *known) if type(each) is int and low <= each <= high]
            return rng.choice([low + rng.randrange(high - low + 1), rng.choice(numbers or [low])])
        case Selection():
            choices = as_json(field.choices)
            rng.shuffle(choices)
            return choices[: field.min + rng.randrange(field.max - field.min + 1)]
        case Fixed():
            return as_json(field.value)
