"""Compares what clients sent and saw with what is stored, and what is stored with the rules."""

from collections.abc import Iterator
from enum import Enum
from typing import Any, NamedTuple

import msgspec

from benchmarks.faults.evidence import Evidence, fingerprint
from games.engine import IllegalMove, Match, derive_key
from games.engine.history import History
from games.engine.verification.record import Step

# A record rounds its times to milliseconds.
ROUNDING = 0.001
# The causes of the steps that a player chose to take.
CHOSEN = ("move", "undo")


class Breach(Enum):
    LOST = "acknowledged moves lost or changed"
    UNSENT = "moves stored twice, or never sent"
    REFUSED = "moves stored although refused"
    DISAGREES = "frames or outcomes that differ from the database"
    SKIPPED = "steps skipped or out of order"
    REPLAY = "records that the rules do not reproduce"
    STUCK = "games stuck or aborted"
    TIMED_OUT = "time-outs"
    SURPRISE = "unexpected messages"


class Finding(NamedTuple):
    breach: Breach
    detail: str


class Stored(NamedTuple):
    """A session as the database has it."""

    status: str
    outcome: Any
    record: dict[str, Any] | None


def check(evidence: Evidence, stored: Stored | None) -> list[Finding]:
    where = f"{evidence.game} {evidence.session_id}"
    return [Finding(breach, f"{where}: {what}") for breach, what in _findings(evidence, stored)]


def _findings(evidence: Evidence, stored: Stored | None) -> Iterator[Finding]:
    yield from (Finding(Breach.SKIPPED, skip) for skip in evidence.skips)
    yield from (Finding(Breach.SURPRISE, surprise) for surprise in evidence.surprises)
    if stored is None or stored.status != "finished":
        yield Finding(Breach.STUCK, f"it is {stored.status if stored else 'not stored'}")
    if stored is None or (record := stored.record) is None or not record["replay"]:
        return
    yield from _check_frames(evidence, record)
    for viewer in (None, *_humans(record)):
        if evidence.outcomes.get(viewer) != stored.outcome:
            yield Finding(Breach.DISAGREES, f"seat {viewer} did not see the stored outcome")
    try:
        matches = list(_replay(record))
    except IllegalMove as error:
        yield Finding(Breach.REPLAY, str(error))
        return
    if not matches[-1].frame(None)["outcome"] == record["outcome"] == stored.outcome:
        yield Finding(Breach.REPLAY, "the outcome differs")
    yield from _check_replay(evidence, record, matches)
    yield from _check_moves(evidence, record, matches)


def _check_frames(evidence: Evidence, record: dict[str, Any]) -> Iterator[Finding]:
    for (viewer, seq), versions in evidence.frames.items():
        if seq >= len(record["replay"]) or versions != {_shown(record, seq, viewer)}:
            yield Finding(Breach.DISAGREES, f"seat {viewer} saw another step {seq}")


def _check_replay(
    evidence: Evidence, record: dict[str, Any], matches: list[Match]
) -> Iterator[Finding]:
    for seq, match in enumerate(matches):
        # A time-out is a finding already, and its events are not those of its moves.
        timed_out = seq > 0 and record["steps"][seq - 1]["cause"] not in CHOSEN
        for viewer in (None, *range(match.seats)):
            frame = match.frame(viewer)
            same = fingerprint(frame["view"], frame["events"]) == _shown(record, seq, viewer)
            if not (same or timed_out):
                yield Finding(Breach.REPLAY, f"step {seq} differs for seat {viewer}")
            if evidence.prompts.get((viewer, seq), set()) - {fingerprint(frame["prompt"])}:
                yield Finding(Breach.DISAGREES, f"seat {viewer} saw another prompt at step {seq}")


def _check_moves(
    evidence: Evidence, record: dict[str, Any], matches: list[Match]
) -> Iterator[Finding]:
    """Pair each of a person's stored moves with the prompt that it answered, one to one."""
    sent = {_key(answer.seat, answer.prompt, answer.move): answer for answer in evidence.answers}
    stored = set()
    for step, before in zip(record["steps"], matches, strict=False):
        seat, seq = step["seat"], before.seq + 1
        if step["cause"] not in CHOSEN:
            yield Finding(Breach.TIMED_OUT, f"seat {seat} at step {seq}, at {step['at']}")
        elif step["cause"] == "move" and seat in _humans(record):
            stored.add(key := _key(seat, before.prompt_id(seat), step["move"]))
            if (answer := sent.get(key)) is None:
                yield Finding(Breach.UNSENT, f"seat {seat} did not send step {seq}")
            elif answer.refused_at and step["at"] + ROUNDING < answer.refused_at:
                yield Finding(Breach.REFUSED, f"step {seq} was answered with `unavailable`")
    for answer in evidence.answers:
        if answer.acknowledged and _key(answer.seat, answer.prompt, answer.move) not in stored:
            yield Finding(Breach.LOST, f"{answer.move} for prompt {answer.prompt}")


def _replay(record: dict[str, Any]) -> Iterator[Match]:
    """The match after each step, from the start."""
    key = derive_key(bytes.fromhex(record["server_seed"]), record["seeds"])
    seats = len(record["seats"])
    match = Match.start(record["game"], seats, record["options"], key, record["loadouts"])
    yield match
    history = History(match)
    for step in msgspec.convert(record["steps"], list[Step]):
        yield history.add(step.cause, step.seat, step.moves, step.stand_in)


def _shown(record: dict[str, Any], seq: int, viewer: int | None) -> bytes:
    step = record["replay"][seq]
    shown = step.get("private", {}).get(str(viewer), step["public"])
    return fingerprint(shown["view"], shown["events"])


def _humans(record: dict[str, Any]) -> list[int]:
    return [seat for seat, player in enumerate(record["seats"]) if player["bot"] is None]


def _key(seat: int, prompt: str | None, move: Any) -> bytes:
    return fingerprint(seat, prompt, move)
