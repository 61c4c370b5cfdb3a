"""What the clients sent and saw, kept for comparing with the database afterwards."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import msgspec


@dataclass
class Answer:
    """One seat's move for one prompt, however often it was sent."""

    seat: int
    prompt: str
    asked_at: int
    """The step whose frame brought the prompt."""
    move: Any
    unanswered: int = 0
    """The sends that got no `unavailable`."""
    refused_at: float | None = None
    """The latest moment at which the server had said of every send that nothing changed."""
    acknowledged: bool = False


@dataclass
class Evidence:
    """Of one session."""

    session_id: str
    game: str
    answers: list[Answer] = field(default_factory=list)
    frames: defaultdict[tuple[int | None, int], set[bytes]] = field(
        default_factory=lambda: defaultdict(set)
    )
    """By viewer and step: a fingerprint of each version that was seen."""
    prompts: defaultdict[tuple[int | None, int], set[bytes]] = field(
        default_factory=lambda: defaultdict(set)
    )
    """The same for prompts, which a step has only while it is the latest."""
    outcomes: dict[int | None, Any] = field(default_factory=dict)
    """By viewer."""
    skips: list[str] = field(default_factory=list)
    surprises: list[str] = field(default_factory=list)
    """Messages that no fault excuses."""

    def saw(self, viewer: int | None, frame: dict[str, Any]) -> None:
        self.frames[viewer, frame["seq"]].add(fingerprint(frame["view"], frame["events"]))
        if is_latest(frame):
            self.prompts[viewer, frame["seq"]].add(fingerprint(frame["prompt"]))
        if frame["outcome"]:
            self.outcomes[viewer] = frame["outcome"]


def is_latest(frame: dict[str, Any]) -> bool:
    """Whether a frame says how things stand, rather than filling in a missed step."""
    return bool(frame["clocks"] or frame["outcome"])


def fingerprint(*values: Any) -> bytes:
    return hashlib.sha256(msgspec.json.encode(values, order="sorted")).digest()
