"""Recomputes a record's draws, which needs no rules."""

from collections.abc import Sequence
from typing import Any

import msgspec

from games.engine.chance import Chance, Draw
from games.engine.verification.record import Broken


def check_draws(key: bytes, draws: Sequence[Draw]) -> None:
    chance = Chance(key)
    for number, told in enumerate(draws, 1):
        name = f"Draw {number} (a {told.kind})"
        if told.k != chance.count:
            raise Broken(
                f"{name} starts at k = {told.k}, not {chance.count}: "
                "a draw is missing, repeated or out of order."
            )
        if not _is_well_formed(told):
            raise Broken(f"{name} has inputs that do not fit its result.")
        if not same(result := _recompute(chance, told), told.result):
            shown = f"{told.result!r:.80}, but the seeds give {result!r:.80}"
            detail = "not the order that the seeds give" if told.kind == "shuffle" else shown
            raise Broken(f"{name} is {detail}.")


def same(one: Any, other: Any) -> bool:
    """Whether two values are the same as JSON, where `true` is not `1`."""
    return msgspec.json.encode(one, order="sorted") == msgspec.json.encode(other, order="sorted")


def _is_well_formed(told: Draw) -> bool:
    inputs, result = told.inputs, told.result
    if told.kind != "roll":
        return isinstance(inputs, list) and (told.kind == "shuffle" or bool(inputs))
    if not (isinstance(inputs, dict) and isinstance(result, list)):
        return False
    count, sides = inputs.get("count"), inputs.get("sides")
    # The count must match the result, so that a small file cannot ask for a huge number of draws.
    return type(count) is int and count == len(result) and type(sides) is int and sides > 0


def _recompute(chance: Chance, told: Draw) -> Any:
    if told.kind == "roll":
        return chance.roll(told.inputs["count"], told.inputs["sides"])
    return chance.shuffle(told.inputs) if told.kind == "shuffle" else chance.pick(told.inputs)
