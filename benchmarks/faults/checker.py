"""Compares what clients sent and saw with what is stored, and what is stored with the rules."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from enum import Enum
from itertools import pairwise
from typing import Any, NamedTuple

import msgspec

from benchmarks.faults.evidence import Evidence, fingerprint
from benchmarks.tournament import checker as tournament_checker
from games.engine import IllegalMove, Match, derive_key
from games.engine.history import History
from games.engine.verification.record import Step

# A record rounds its times to milliseconds.
ROUNDING = 0.001
# The causes of the steps that a player chose to take.
CHOSEN = ("move", "undo")
MAX_LIVE_TURN_SECONDS = 3600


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
    NOTIFICATION = "notifications lost or stored twice"
    PUSH = "pushes lost"
    PAIRING = "tournaments with a pairing lost or doubled, or wrong standings"


class Finding(NamedTuple):
    breach: Breach
    detail: str


class Stored(NamedTuple):
    """A session as the database has it."""

    status: str
    outcome: Any
    record: dict[str, Any] | None
    tournament_id: int | None
    notifications: list[tuple[int, str]]
    """The user and the kind of each."""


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
    yield from _check_notifications(stored.notifications, record, matches)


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


def _check_notifications(
    stored: list[tuple[int, str]], record: dict[str, Any], matches: list[Match]
) -> Iterator[Finding]:
    """Each player is told of the start and the end, and in a slow game of each of their turns."""
    users = {seat: record["seats"][seat]["user"] for seat in _humans(record)}
    due = Counter(
        (user, kind) for user in users.values() for kind in ("game_started", "game_ended")
    )
    if record["turn_seconds"] > MAX_LIVE_TURN_SECONDS:
        turns = [{(seat, each.turn) for seat, each in match.prompts.items()} for match in matches]
        for before, after in pairwise([set(), *turns]):
            due.update((users[seat], "your_turn") for seat, _ in after - before if seat in users)
    if Counter(stored) != due:
        yield Finding(Breach.NOTIFICATION, f"{dict(Counter(stored))} in place of {dict(due)}")


def check_pushes(
    session_id: str, stored: Stored, pushed: Mapping[int, Collection[str]]
) -> Iterator[Finding]:
    """`pushed` has the address in each push about an ending, by every user who has a device.

    Nothing overtakes the news of an ending, so it must arrive. It may arrive twice.
    """
    for user, kind in stored.notifications:
        if kind == "game_ended" and user in pushed and f"/s/{session_id}/" not in pushed[user]:
            yield Finding(Breach.PUSH, f"{session_id}: user {user} did not hear of its end")


def check_tournament(tournament: dict[str, Any], stored: Mapping[str, Stored]) -> list[Finding]:
    own = {key: each for key, each in stored.items() if each.tournament_id == tournament["id"]}
    sessions = tournament.get("sessions", [])
    told_of = defaultdict(list)
    for session_id, session in own.items():
        for user, kind in session.notifications:
            if kind == "game_started":
                told_of[user].append(session_id)
    if not tournament["ended_at"] or own.keys() != {each["id"] for each in sessions}:
        faults = ["It did not end, or it has a session that nobody was sent to."]
    else:
        faults = list(tournament_checker.faults(tournament, sessions, told_of))
    return [Finding(Breach.PAIRING, f"tournament {tournament['id']}: {each}") for each in faults]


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
