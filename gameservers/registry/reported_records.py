"""Checks the record that an external server reports. Its moves, views and events stay as JSON."""

from typing import Annotated, Any, Literal

import msgspec
from django.utils.translation import gettext as _
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from games.engine import json_limits
from gameservers.registry.limits import MAX_VALUES_IN_OTHER_FIELDS, MAX_VALUES_IN_STEPS_OR_DRAWS
from gameservers.sessions.replays import EncodedReplayStep, encode_list

Hex = Annotated[str, Meta(pattern=r"\A[0-9a-fA-F]{0,64}\Z")]
HexBytes = Annotated[str, Meta(pattern=r"\A([0-9a-fA-F]{2}){0,32}\Z")]

NO_ITEMS = Raw(b"[]")
UNREADABLE = (msgspec.MsgspecError, ValueError, OverflowError)


class ReportedRecord(Struct):
    version: int = 1
    server_seed: HexBytes = ""
    commitment: Hex = ""
    seeds: Raw = NO_ITEMS
    loadouts: Raw = NO_ITEMS
    steps: Raw = NO_ITEMS
    draws: Raw = NO_ITEMS
    replay: Raw = NO_ITEMS


class _Step(Struct, omit_defaults=True, gc=False):
    """A `RecordedStep`."""

    seat: int | None
    move: Raw
    cause: str
    at: float = 0
    further_moves: list[Raw] = []
    stand_in: bool = False
    typed_text: str | None = None


class _Draw(Struct, gc=False):
    """A `Draw`."""

    kind: Literal["roll", "shuffle", "pick"]
    k: int
    inputs: Raw
    result: Raw


def read(sent: Raw, seats: int) -> tuple[ReportedRecord | None, str]:
    """Return the valid parts of a reported record, and a warning about any that is left out."""
    try:
        json_limits.check(memoryview(sent), json_limits.MAX_RECORD_VALUES)
        # Raw parts are passed on unread, so their encoding is checked here.
        str(sent, "utf-8")
        if (told := msgspec.json.decode(sent, type=ReportedRecord | None)) is None:
            return None, ""
        record, step_count = _without_replay(told, seats)
    except UNREADABLE as error:
        warning = _("The result was stored without its record: %(problem)s")
        return None, warning % {"problem": str(error)[:200]}
    try:
        replay = msgspec.json.decode(told.replay, type=list[EncodedReplayStep] | None) or []
        if replay and len(replay) != step_count + 1:
            return record, _("The replay was left out: it needs the start, and then each step.")
        return replace(record, replay=encode_list(_checked(step, seats) for step in replay)), ""
    except UNREADABLE as error:
        warning = _("The result was stored without its replay: %(problem)s")
        return record, warning % {"problem": str(error)[:200]}


def _without_replay(told: ReportedRecord, seats: int) -> tuple[ReportedRecord, int]:
    """The record with only the fields that the protocol has, and its number of steps."""
    seeds = _items(told, "seeds", Hex, MAX_VALUES_IN_OTHER_FIELDS)
    loadouts = _items(told, "loadouts", str | None, MAX_VALUES_IN_OTHER_FIELDS)
    steps = _items(told, "steps", _Step, MAX_VALUES_IN_STEPS_OR_DRAWS)
    record = replace(
        told,
        seeds=encode_list(seeds),
        loadouts=encode_list(loadouts or [None] * seats),
        steps=encode_list(steps),
        draws=encode_list(_items(told, "draws", _Draw, MAX_VALUES_IN_STEPS_OR_DRAWS)),
        replay=NO_ITEMS,
    )
    return record, len(steps)


def _items(told: ReportedRecord, field: str, item_type: Any, max_values: int) -> list[Any]:
    """One of the record's lists. It may be null, which is how some languages write an empty one."""
    text = getattr(told, field)
    try:
        json_limits.check(memoryview(text), max_values)
        return msgspec.json.decode(text, type=list[item_type] | None) or []
    except UNREADABLE as error:
        raise ValueError(f"`{field}`: {error}") from None


def _checked(step: EncodedReplayStep, seats: int) -> dict[str, Any]:
    private = step.private_for(range(seats))
    if any(memoryview(side.events)[0] != ord("[") for side in (step.public, *private.values())):
        raise ValueError("`events` must be an array.")
    return {"public": step.public, "private": private} if private else {"public": step.public}
