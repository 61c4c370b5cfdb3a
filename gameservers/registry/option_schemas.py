"""The options of a game that the lobby lacks, described by a plain subset of JSON Schema.

A schema comes from a stranger, so everything outside the subset is dropped before jsonschema
sees it. References and patterns could make the lobby fetch an address or hang.
"""

import math
import re
from collections.abc import Mapping
from typing import Any

from jsonschema import Draft202012Validator, validators

MAX_OPTIONS = 20
MAX_CHOICES = 30
MAX_TEXT = 200
MAX_NUMBER = 2**53

TYPES = ("boolean", "integer", "number", "string")
# JSON Schema takes 1.0 for an integer, but the value goes on to a game server that may not.
_STRICT_TYPES = Draft202012Validator.TYPE_CHECKER.redefine(
    "integer", lambda _checker, value: type(value) is int
)
_Validator = validators.extend(  # type: ignore[no-untyped-call]
    Draft202012Validator, type_checker=_STRICT_TYPES
)


def checked(schema: Any) -> dict[str, Any]:
    """The schema in its stored form. Raises `ValueError`, saying what is wrong with it."""
    properties = schema.get("properties", {}) if isinstance(schema, dict) else None
    if not isinstance(properties, dict) or len(properties) > MAX_OPTIONS:
        raise ValueError(f"Expected an object with at most {MAX_OPTIONS} `properties`.")
    fields = {name: _checked_field(name, field) for name, field in properties.items()}
    return {"type": "object", "properties": fields}


def complete(schema: Mapping[str, Any], options: Mapping[str, Any]) -> dict[str, Any]:
    """The options with the defaults filled in. Raises `ValueError` for one that does not fit."""
    fields = schema.get("properties", {})
    for name, value in options.items():
        if name not in fields:
            raise ValueError(f"There is no option `{name[:40]}`.")
        _check_value(name, fields[name], value)
    defaults = {name: field["default"] for name, field in fields.items() if "default" in field}
    return {**defaults, **options}


def _checked_field(name: str, field: Any) -> dict[str, Any]:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,39}", name):
        raise ValueError("An option's name is up to 40 ASCII letters, digits, `_` and `-`.")
    if not isinstance(field, dict):
        raise ValueError(f"`{name}` must be an object.")
    kept: dict[str, Any] = {}
    if "enum" in field:
        choices = field["enum"]
        if not (isinstance(choices, list) and 0 < len(choices) <= MAX_CHOICES):
            raise ValueError(f"The `enum` of `{name}` must list 1 to {MAX_CHOICES} values.")
        if not all(map(_is_plain, choices)):
            raise ValueError(f"The `enum` of `{name}` may hold short texts, numbers and booleans.")
        kept["enum"] = choices
    elif isinstance(field.get("type"), str) and field["type"] in TYPES:
        kept["type"] = field["type"]
    else:
        raise ValueError(f"`{name}` needs an `enum`, or a `type` from: {', '.join(TYPES)}.")
    for key, kind in (
        *(("title", "string"), ("description", "string")),
        *(("minimum", "number"), ("maximum", "number")),
    ):
        if key in field:
            _check_value(f"{name}.{key}", {"type": kind}, field[key])
            kept[key] = field[key]
    if "default" in field:
        _check_value(name, kept, field["default"])
        kept["default"] = field["default"]
    return kept


def _check_value(name: str, field: Mapping[str, Any], value: Any) -> None:
    """The messages are our own, because jsonschema's quote the value, however long it is."""
    failed = {error.validator for error in _Validator(field).iter_errors(value)}
    if "enum" in field:
        if "enum" in failed:
            raise ValueError(f"`{name}` must be one of: {', '.join(map(str, field['enum']))}.")
    elif "type" in failed or not _is_plain(value):
        raise ValueError(f"`{name}` must be a plain {field['type']} of a modest size.")
    elif failed:
        low, high = field.get("minimum", -math.inf), field.get("maximum", math.inf)
        raise ValueError(f"`{name}` must be from {low} to {high}.")


def check_texts(options: dict[str, Any]) -> None:
    """Refuse texts that a game's types accept, but that a page or the database could not take."""
    for name, value in options.items():
        if isinstance(value, str) and not _is_plain(value):
            raise ValueError(f"`{name}` must be printable, and at most {MAX_TEXT} characters.")


def _is_plain(value: Any) -> bool:
    if isinstance(value, str):
        return len(value) <= MAX_TEXT and value.isprintable()
    return isinstance(value, int | float) and abs(value) <= MAX_NUMBER
