"""The messages of the game socket, in both directions."""

from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import UNSET, Meta, Raw, Struct, UnsetType

from games.engine import Outcome, commitment
from gameservers.sessions.agreement_transitions import (
    MAX_SLOW_PAUSE_DAYS,
    available_kinds,
    may_pause_for_reading,
)
from gameservers.sessions.agreements import Kind
from gameservers.sessions.state import SessionState
from gameservers.sessions.steps import StoredStep
from gameservers.sessions.takeback_transitions import can_ask, takebacks_of


class Message(Struct, tag_field="type"):
    pass


class Hello(Message, tag="hello"):
    # These accept any type, so that a malformed credential gets `bad_ticket` and not `bad_message`.
    ticket: Any = None
    resume: Any = None
    since: Annotated[int, Meta(ge=-1)] | None = None
    """The last step that the client has; it is sent those that it missed."""
    brief: bool = False
    """Whether the missed steps, but for the last of them, are wanted without their views."""
    presence: bool = False
    language: Any = None
    """The language in which to send error messages."""


class Ready(Message, tag="ready"):
    seed: Annotated[str, Meta(pattern=r"\A[0-9a-fA-F]{0,64}\Z")] = ""


class Play(Message, tag="move"):
    prompt: str | int
    move: Any


class Resign(Message, tag="resign"):
    pass


class Ping(Message, tag="ping"):
    pass


class Propose(Message, tag="propose"):
    kind: Kind
    seat: int | None = None
    """The seat that a stand-in would play."""
    days: Annotated[int, Meta(ge=1, le=MAX_SLOW_PAUSE_DAYS)] | None = None
    """The length of a pause in a slow game."""


class Answer(Message, tag="answer"):
    kind: Kind
    agree: bool
    seat: int | None = None


class TakeBack(Message, tag="take_back"):
    pass


class Reading(Message, tag="reading"):
    open: bool
    """Whether the player has the rules open."""


ClientMessage = Hello | Ready | Play | Resign | Ping | Propose | Answer | TakeBack | Reading
decode = msgspec.json.Decoder(ClientMessage).decode


class Frame(Message, tag="frame"):
    seq: int
    view: Raw
    events: list[Raw]
    prompt: dict[str, Any] | None = None
    clocks: dict[int, int] = {}
    banks: dict[int, int] = {}
    outcome: Outcome | None = None
    seeds: list[str] | UnsetType = UNSET
    can_undo: bool | UnsetType = UNSET


class Times(NamedTuple):
    """A frame's milliseconds by seat, which are the same for every viewer."""

    clocks: dict[int, int]
    banks: dict[int, int]

    @classmethod
    def of(cls, state: SessionState, now: float) -> "Times":
        terms = state.terms
        if not terms.time_control.bank_seconds:
            return cls(time_left(state, now), dict.fromkeys(range(len(terms.players)), 0))
        return cls(time_left(state, now), _in_ms(state.banks_left(now)))


def encode(message: Message | dict[str, Any]) -> str:
    return msgspec.json.encode(message).decode()


def welcome(state: SessionState, seat: int | None, resume: str) -> str:
    terms, begun = state.terms, state.step is not None
    kinds = available_kinds(terms)
    if "undo" in kinds and takebacks_of(state).is_closed:
        kinds.remove("undo")
    return encode(
        {
            "type": "welcome",
            "seat": seat,
            "commitment": commitment(terms.server_seed),
            "resume": resume,
            "seq": state.seq if begun else None,
            "agreements": kinds,
            "pauses_for_reading": may_pause_for_reading(terms),
            "session": {
                "id": terms.id,
                "game": terms.game,
                "options": terms.options,
                **terms.time_control.as_fields(),
                "seats": terms.players,
                "teams": terms.teams,
            },
            **({"seeds": state.seeds} if begun else {}),
        }
    )


def frame(state: SessionState, step: StoredStep, seat: int | None, times: Times) -> str:
    """A step as one viewer is sent it. Only the latest step has a prompt, clocks and an outcome."""
    shown = step.shown_to(seat)
    message = Frame(step.seq, shown.view, shown.events)
    if step.seq == 0:
        message.seeds = state.seeds
    if step is state.step:
        message.outcome = state.outcome
        if state.match is not None and state.is_running:
            message.prompt = state.match.prompt_for(seat)
            message.clocks, message.banks = times
            if seat is not None and can_ask(state, seat):
                message.can_undo = True
    return encode(message)


def stopped(state: SessionState) -> str | None:
    """Return the `ended` or `halted` message, if play has stopped and no frame says so."""
    if state.has_ended and (state.outcome is None or state.step is None):
        how = {"status": state.status, "reason": state.end_reason, "outcome": state.outcome}
        return encode({"type": "ended", **how})
    return encode({"type": "halted"}) if state.failure and not state.has_ended else None


def pong(state: SessionState | None, now: float) -> str:
    if state is None or state.step is None:
        return encode({"type": "pong", "seq": None, "clocks": {}})
    return encode({"type": "pong", "seq": state.seq, "clocks": time_left(state, now)})


def presence(state: SessionState, present: frozenset[int], watchers: int, now: float) -> str:
    bots = {seat for seat, player in enumerate(state.terms.players) if player.bot}
    waiting = time_left(state, now).values() if state.step is None else ()
    return encode(
        {
            "type": "presence",
            "present": sorted(present | bots),
            "ready": sorted(state.snapshot.seeds.keys() | bots),
            "watchers": watchers,
            "ready_ms": min(waiting, default=None),
        }
    )


def agreements(state: SessionState, now: float) -> str:
    agreed = state.agreements
    proposals = [
        {
            "kind": kind,
            "by": proposal.by,
            "seat": proposal.absentee,
            "awaited": sorted(proposal.awaited),
            "ms": _ms_until(proposal.until, now),
            "wait_ms": None if proposal.not_before is None else _ms_until(proposal.not_before, now),
            **({"days": proposal.days} if proposal.days else {}),
        }
        for kind, proposal in agreed.proposals.items()
    ]
    return encode(
        {
            "type": "agreements",
            "seq": state.seq,
            "proposals": proposals,
            "paused_ms": None if agreed.resumes_at is None else _ms_until(agreed.resumes_at, now),
            "reading": bool(agreed.pause and agreed.pause.for_reading),
            "stand_ins": sorted(agreed.stand_ins),
        }
    )


def error(code: str, message: str) -> str:
    return encode({"type": "error", "code": code, "message": message})


def time_left(state: SessionState, now: float) -> dict[int, int]:
    """Return the milliseconds on each running clock, by seat."""
    return _in_ms(state.seconds_left(now))


def _in_ms(seconds_by_seat: dict[int, float]) -> dict[int, int]:
    return {seat: round(seconds * 1000) for seat, seconds in seconds_by_seat.items()}


def _ms_until(moment: float, now: float) -> int:
    return max(0, round((moment - now) * 1000))
