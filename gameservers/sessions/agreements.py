"""What the players of a session have proposed and agreed, as an immutable value.

`agreement_transitions` has the rules by which it changes.
"""

from collections.abc import Set
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from gameservers.sessions.takebacks import Rewind

Kind = Literal["pause", "resume", "draw", "stand_in", "undo"]

# The wait before a seat may propose the same again. It doubles with each try.
FIRST_COOLDOWN_SECONDS, MAX_COOLDOWN_SECONDS = 30, 3600


class Proposal(Struct, frozen=True, omit_defaults=True):
    by: int
    awaited: frozenset[int]
    """The seats that have yet to agree."""
    until: float
    """When the proposal lapses. In a live game, a proposal to resume takes effect then instead."""
    absentee: int | None = None
    """The seat that a stand-in would hold."""
    not_before: float | None = None
    """A stand-in waits until this time for a player who has disconnected but missed no turn."""
    days: int | None = None
    """How long a pause in a slow game would last."""
    rewind: Rewind | None = None
    """Where a takeback would lead."""

    def delayed(self, seconds: float) -> "Proposal":
        not_before = None if self.not_before is None else self.not_before + seconds
        return replace(self, until=self.until + seconds, not_before=not_before)


class Pause(Struct, frozen=True, omit_defaults=True):
    """An agreed pause.

    The clocks keep their deadlines, and are read as if it were still `since`.
    """

    since: float
    until: float
    for_reading: bool = False
    """Whether it lasts only while the one person at the table reads the rules."""
    is_binding: bool = False
    """Whether it ends early only if everyone agrees, so that a player can go on holiday."""


class Cooldown(Struct, frozen=True):
    """How often a seat has proposed one thing without success, and when it may try again."""

    times: int = 0
    again_at: float = 0


class Agreements(Struct, frozen=True, omit_defaults=True):
    """Where a field has `field(name=...)`, that is its key in stored snapshots."""

    proposals: dict[Kind, Proposal] = {}
    pause: Pause | None = field(default=None, name="recess")
    stand_ins: frozenset[int] = field(default=frozenset(), name="held")
    """The seats that a stand-in plays."""
    cooldowns: dict[str, Cooldown] = field(default_factory=dict, name="asked")

    @property
    def resumes_at(self) -> float | None:
        if self.pause is None:
            return None
        notice = None if self.pause.is_binding else self.proposals.get("resume")
        return min(self.pause.until, notice.until) if notice else self.pause.until

    @property
    def deadlines(self) -> list[float]:
        lapses = [
            min(each.until, each.not_before or each.until) for each in self.proposals.values()
        ]
        return [*lapses, self.pause.until] if self.pause else lapses

    def is_absence_due(self, now: float) -> bool:
        """Whether the wait for the absentee of a proposed stand-in is over."""
        proposal = self.proposals.get("stand_in")
        return bool(proposal and proposal.not_before is not None and proposal.not_before <= now)

    def proposing(self, kind: Kind, proposal: Proposal) -> "Agreements":
        return replace(self, proposals={**self.proposals, kind: proposal})

    def without(self, *kinds: Kind) -> "Agreements":
        kept = {kind: each for kind, each in self.proposals.items() if kind not in kinds}
        return replace(self, proposals=kept)

    def cooldown_of(self, seat: int, kind: Kind) -> Cooldown:
        return self.cooldowns.get(_cooldown_key(seat, kind), Cooldown())

    def with_cooldown(self, seat: int, kind: Kind, now: float) -> "Agreements":
        times = self.cooldown_of(seat, kind).times
        seconds = min(FIRST_COOLDOWN_SECONDS * 2**times, MAX_COOLDOWN_SECONDS)
        started = {_cooldown_key(seat, kind): Cooldown(times + 1, now + seconds)}
        return replace(self, cooldowns=self.cooldowns | started)

    def without_cooldown(self, seat: int, kind: Kind) -> "Agreements":
        ended = _cooldown_key(seat, kind)
        return replace(self, cooldowns={k: v for k, v in self.cooldowns.items() if k != ended})

    def after_return(self, seat: int) -> "Agreements":
        """Give a seat back to its player, who must then also agree to any open proposal."""
        proposals = {
            kind: replace(each, awaited=each.awaited | {seat}) if seat in self.stand_ins else each
            for kind, each in self.proposals.items()
            if each.absentee != seat
        }
        return replace(self, proposals=proposals, stand_ins=self.stand_ins - {seat})

    def after_move(self, seat: int) -> "Agreements":
        """A move takes the seat back from any stand-in, and declines a draw that waits for it."""
        offer, back = self.proposals.get("draw"), self.after_return(seat)
        return back.without("draw") if offer and seat in offer.awaited else back

    def after_forfeit(self, seat: int, people: Set[int], now: float) -> "Agreements":
        """Drop the open proposals, and stop a pause from waiting for the seat that has left."""
        left = replace(self.without("pause", "draw", "stand_in"), stand_ins=self.stand_ins - {seat})
        if notice := left.proposals.get("resume"):
            left = left.proposing("resume", replace(notice, awaited=notice.awaited - {seat}))
        if left.pause and not people & (notice.awaited if notice else people):
            return replace(left, pause=replace(left.pause, until=now))
        return left

    def after_outage(self, since: float, now: float) -> "Agreements":
        """Extend every proposal by the length of an outage, in which nobody could answer."""
        return replace(self, proposals=self.postponed(max(0.0, now - since)).proposals)

    def postponed(self, seconds: float) -> "Agreements":
        """Return the proposals and the pause as if they had begun this much later."""
        proposals = {kind: each.delayed(seconds) for kind, each in self.proposals.items()}
        if pause := self.pause:
            pause = replace(pause, since=pause.since + seconds, until=pause.until + seconds)
        return replace(self, proposals=proposals, pause=pause)


def _cooldown_key(seat: int, kind: Kind) -> str:
    return f"{seat}.{kind}"


NO_AGREEMENTS = Agreements()
