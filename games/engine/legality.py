"""Decides whether a move is legal: it is listed, or it fits the form and the rules accept it."""

import json
import re
from collections import Counter
from typing import Any

import msgspec

from games.engine.forms import Fixed, Form, Input, NumberInput, Selection, TextInput
from games.engine.game import AnyGame
from games.engine.loadouts import Phrase
from games.engine.types import Move, Prompt, gettext_noop

# These two are spelled out, so that a record replays alike under any version of Unicode. The first
# has white space and the spaces of no width. The second has control characters, line breaks, the
# characters that change the direction of text, and surrogates.
SPACES = (
    " \t\n\v\f\r\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u200b\u2028\u2029\u202f\u205f\u2060\u3000\ufeff"
)
FORBIDDEN = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)

DOES_NOT_FIT = gettext_noop("That move is not allowed now.")


class IllegalMove(ValueError):
    """The seat owes no decision, or its prompt does not allow the move."""


class RefusedMove(IllegalMove):
    """The form or the rules turned a move down. `reason` is for the player, once translated."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class CheckFailed(RuntimeError):
    """`Game.move_error`, or the move's own code, raised the error that is this one's cause."""


def legal_move(game: AnyGame, state: Any, seat: int, prompt: Prompt[Any], move: Any) -> Any:
    """Return the move as the rules are to get it, or raise `IllegalMove`."""
    # Converting first keeps `true` and `1.0` from passing for `1`. It may run the move's own code,
    # so what was typed is converted only once the form has bounded it.
    if prompt.form is None or isinstance(move, Move) or _has_listed_values(move, prompt):
        typed = move if isinstance(move, Move) else _converted(move, game.move_type)
        if typed is not None and typed in prompt.moves:
            return typed
    if prompt.form is None:
        raise IllegalMove("That is not one of the prompt's moves.")
    typed = fitted(prompt.form, move, game.move_type)
    if typed not in prompt.moves and (reason := rules_reason(game, state, seat, typed)):
        raise RefusedMove(reason)
    return typed


def is_legal(game: AnyGame, state: Any, seat: int, prompt: Prompt[Any], move: Any) -> bool:
    try:
        legal_move(game, state, seat, prompt, move)
    except IllegalMove:
        return False
    return True


def typed_texts(prompt: Prompt[Any], move: Move) -> list[str]:
    """The text that a player wrote in a legal move. A listed move has none."""
    if prompt.form is None or move in prompt.moves:
        return []
    values = fields_of(move)
    names = [name for name, field in prompt.form.items() if isinstance(field, TextInput)]
    return [values[name] for name in names if values[name]]


def rules_reason(game: AnyGame, state: Any, seat: int, move: Move) -> str | None:
    """Why the rules refuse a move that fits the form, if they do."""
    try:
        reason = game.move_error(state, seat, move)
    except IllegalMove as refusal:
        reason = refusal.args[0] if refusal.args else DOES_NOT_FIT
    except Exception as error:
        raise CheckFailed(f"`move_error` raised {type(error).__name__}.") from error
    if not isinstance(reason, str | None):
        raise CheckFailed("`move_error` must return a sentence or None.")
    return reason or None


def fitted(form: Form, move: Any, move_type: Any) -> Any:
    """Return the move with its text trimmed, or raise `RefusedMove` if it does not fit the form.

    A stored move may leave out a field that has its default, or spell out the defaults of fields
    that the form lacks. Both are accepted, so that a record can be played again.
    """
    given = msgspec.to_builtins(move) if isinstance(move, Move) else move
    if not isinstance(given, dict):
        raise RefusedMove(DOES_NOT_FIT)
    entered = {name: _entered(field, given[name]) for name, field in form.items() if name in given}
    try:
        typed = _converted(entered, move_type)
    except Exception as error:
        raise CheckFailed(f"Making the move raised {type(error).__name__}.") from error
    if typed is None:
        raise RefusedMove(DOES_NOT_FIT)
    defaults = fields_of(typed)
    if not _are_among({name: given[name] for name in given.keys() - form.keys()}, defaults):
        raise RefusedMove(DOES_NOT_FIT)
    for name in sorted(form.keys() - entered.keys()):
        _entered(form[name], defaults.get(name))
    return typed


def fields_of(move: Move) -> dict[str, Any]:
    """A move's fields as JSON values, including those that it omits when they have the default."""
    values = zip(move.__struct_encode_fields__, msgspec.structs.astuple(move), strict=True)
    fields = {name: value for name, value in values if value is not msgspec.UNSET}
    return {**msgspec.to_builtins(fields), **msgspec.to_builtins(move)}


def _has_listed_values(move: Any, prompt: Prompt[Any]) -> bool:
    return isinstance(move, dict) and any(_are_among(move, fields_of(m)) for m in prompt.moves)


def _are_among(values: dict[str, Any], fields: dict[str, Any]) -> bool:
    return values.keys() <= fields.keys() and all(
        _spelling(value) == _spelling(fields[name]) for name, value in values.items()
    )


def _entered(field: Input, value: Any) -> Any:
    match field:
        case TextInput():
            return _text(field, value)
        case NumberInput(low, high) if type(value) is not int or not low <= value <= high:
            message = gettext_noop("Enter a whole number from %(min)d to %(max)d.")
            raise RefusedMove(Phrase(message, min=low, max=high))
        case Selection():
            _check_selection(field, value)
        case Fixed(wanted) if _spelling(value) != _spelling(wanted):
            raise RefusedMove(DOES_NOT_FIT)
    return value


def _text(field: TextInput, value: Any) -> str:
    text = value.strip(SPACES) if isinstance(value, str) else None
    if text is None or (field.min_length and not text):
        raise RefusedMove(gettext_noop("Type something first."))
    if len(text) > field.max_length:
        message = gettext_noop("That is too long. The most characters allowed is %(max)d.")
        raise RefusedMove(Phrase(message, max=field.max_length))
    if FORBIDDEN.search(text):
        raise RefusedMove(gettext_noop("Use one line of text, with no control characters."))
    if len(text) < field.min_length:
        message = gettext_noop("That is too short. The fewest characters allowed is %(min)d.")
        raise RefusedMove(Phrase(message, min=field.min_length))
    return text


def _check_selection(field: Selection, value: Any) -> None:
    if not (isinstance(value, list | tuple) and field.min <= len(value) <= field.max):
        if field.min == field.max:
            raise RefusedMove(Phrase(gettext_noop("Choose exactly %(count)d."), count=field.min))
        message = gettext_noop("Choose from %(min)d to %(max)d.")
        raise RefusedMove(Phrase(message, min=field.min, max=field.max))
    if Counter(map(_spelling, value)) - Counter(map(_spelling, field.choices)):
        raise RefusedMove(gettext_noop("Choose only from what is offered."))


def _spelling(value: Any) -> str:
    """A value as JSON, in which `true`, `1` and `1.0` all differ."""
    try:
        return json.dumps(msgspec.to_builtins(value), sort_keys=True)
    except (TypeError, RecursionError):
        raise RefusedMove(DOES_NOT_FIT) from None


def _converted(values: Any, move_type: Any) -> Any:
    try:
        return msgspec.convert(values, move_type)
    except (msgspec.ValidationError, UnicodeError):
        return None
