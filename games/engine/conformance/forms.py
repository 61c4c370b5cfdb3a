"""What must hold of a prompt's form, and of the rules' check of what is entered in it."""

from collections.abc import Iterator
from typing import Any

from msgspec.json import encode

from games.engine.conformance import made_up_moves
from games.engine.conformance.faults import Fault, require
from games.engine.conformance.made_up_moves import as_json, parts
from games.engine.forms import Fixed, Form
from games.engine.legality import CheckFailed, RefusedMove, fitted, rules_reason
from games.engine.match import Match
from games.engine.types import Rng

RANDOM_MOVES_TRIED = 8
REDEALS_TRIED = 2


def moves_to_try(match: Match, form: Form, rng: Rng) -> Iterator[dict[str, Any]]:
    yield from made_up_moves.at_bounds(form)
    known = [value for _path, value in parts(_everything(match, match.state))]
    for _ in range(RANDOM_MOVES_TRIED):
        yield made_up_moves.at_random(form, known, rng)


def check_listed_moves(match: Match, seat: int, form: Form) -> None:
    """The rules must agree with a listed move that could also be entered in the form."""
    for move in match.prompts[seat].moves:
        try:
            typed = fitted(form, move, match.game.move_type)
        except RefusedMove:
            continue
        reason = _reason(match, match.copy_state(), seat, typed)
        require(not reason, f"Seat {seat} is offered {move}, which `move_error` refuses: {reason}")


def is_accepted(match: Match, seat: int, form: Form, move: dict[str, Any], rng: Rng) -> bool:
    """Check how a move that fits the form is judged, and return whether it may be played."""
    game = match.game
    try:
        typed = fitted(form, move, game.move_type)
        stored = fitted(form, as_json(typed), game.move_type)
    except RefusedMove:
        raise Fault(
            f"The form of seat {seat} allows {move}, which the move's type does not. Name each "
            "field as it is in JSON, give the other fields defaults, and leave any further limits "
            "to `move_error`."
        ) from None
    require(stored == typed, f"The move {move} changes on its way through JSON.")
    if typed in match.prompts[seat].moves:
        return True
    reason = _reason(match, match.copy_state(), seat, typed)
    require(
        reason == _reason(match, match.copy_state(), seat, typed),
        f"`move_error` gave two answers about {move}. It may depend only on the state.",
    )
    entered = [move[name] for name, field in form.items() if not isinstance(field, Fixed)]
    for _ in range(REDEALS_TRIED if game.has_secrets else 0):
        other = game.redeal(match.copy_state(), seat, rng)
        otherwise = _reason(match, other, seat, typed)
        require(
            reason == otherwise or _hits_a_secret(match, other, entered),
            f"What `move_error` tells seat {seat} about {move} leaks a secret: it changes with "
            "`redeal`. A refusal costs nothing, so make the attempt a move instead.\n"
            f"Before: {reason!r}\nAfter:  {otherwise!r}",
        )
    return not reason


def _reason(match: Match, state: Any, seat: int, move: Any) -> str | None:
    before = encode((state, move))
    try:
        reason = rules_reason(match.game, state, seat, move)
    except CheckFailed as failure:
        cause = f" {failure.__cause__}" if failure.__cause__ else ""
        raise Fault(f"{failure}{cause}\nIt was asked about {move}.") from None
    require(encode((state, move)) == before, "`move_error` must leave the state as it is.")
    return reason


def _hits_a_secret(match: Match, other: Any, entered: list[Any]) -> bool:
    """Whether a value that was entered names something that differs between the two deals.

    Such a move has guessed the secret, so the rules may treat it differently.
    """
    real, redealt = (dict(parts(_everything(match, state))) for state in (match.state, other))
    secrets = [
        value
        for one, another in ((real, redealt), (redealt, real))
        for path, value in one.items()
        if another.get(path) != value
    ]
    return any(_names(value, secret) for value in entered for secret in secrets)


def _names(value: Any, secret: Any) -> bool:
    if isinstance(value, str) and isinstance(secret, str):
        return bool(secret) and secret.casefold() in value.casefold()
    return bool(value == secret or value == [secret])


def _everything(match: Match, state: Any) -> Any:
    """The state with every seat's view, which may spell out what the state holds as a number."""
    return as_json([state, *(match.game.view(state, seat) for seat in range(match.seats))])
