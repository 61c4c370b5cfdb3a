"""A session at one revision, as an immutable value.

What each move makes anew has `gc=False`: it is in no cycle, so the collector need not walk it.
"""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from games.engine import Match, Outcome, SavedMatch, derive_key
from gameservers.sessions.agreements import NOTHING_AGREED, Agreements
from gameservers.sessions.records import PackedRecord, Player
from gameservers.sessions.steps import StoredStep

# How long a bot may take before any worker's scheduler takes over its turn.
BOT_PATIENCE_SECONDS = 3.0
STAND_IN_LEVEL = "medium"


class Terms(Struct, frozen=True):
    """What is fixed once every seat is taken."""

    id: str
    game: str
    options: dict[str, Any]
    turn_seconds: int
    players: tuple[Player, ...]
    loadouts: tuple[str | None, ...]
    server_seed: bytes
    server_id: str | None = None
    """The external server that runs the session. The lobby then has no match and no clocks."""
    rated: bool = False

    def __repr__(self) -> str:
        return f"<Terms of {self.id}>"

    @property
    def humans(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.bot is None]


class Clock(Struct, frozen=True, gc=False):
    """One seat's time for one turn, or for the ready check."""

    turn: int
    since: float
    """Any outage before this moment is none of this turn's, or has been given back."""
    deadline: float


class Pause(Struct, frozen=True):
    """A short wait after a step, for paced clients to show it. The deadlines allow for it all."""

    until: float
    awaited: frozenset[int]
    again: bool = False
    """Whether this is the step's second pause, which is its last."""


class RunningTime(Struct, frozen=True, omit_defaults=True, gc=False):
    """What expiry is measured by. Time that must not count is taken out by `excusing` alone."""

    began_at: float | None = None
    """When the last seat was taken. Until then, time runs from the session's creation."""
    stepped_at: float = 0
    excused: float = 0
    excused_until: float = 0

    def excusing(self, since: float, now: float) -> "RunningTime":
        """With a stretch taken out. No second is ever excused twice."""
        lost = max(0.0, now - max(since, self.excused_until, self.began_at or 0))
        return replace(
            self, excused=self.excused + lost, excused_until=max(now, self.excused_until)
        )

    def elapsed(self, created_at: float, until: float) -> float:
        return until - (self.began_at or created_at) - self.excused

    def quiet(self, created_at: float, until: float) -> float:
        """How long nothing has happened. It starts afresh after an excused stretch."""
        return until - max(self.began_at or created_at, self.stepped_at, self.excused_until)


class Snapshot(Struct, frozen=True, omit_defaults=True, gc=False):
    """The part of a session that changes as it is played."""

    seeds: dict[int, str] = {}
    """Of the seats that are ready."""
    match: SavedMatch | None = None
    clocks: dict[int, Clock] = {}
    timeouts: dict[int, int] = {}
    """How many turns running each seat has let its clock run out."""
    paced: frozenset[int] = frozenset()
    """The seats whose clients say when they have shown a step."""
    pause: Pause | None = None
    """The latest step's."""
    running: RunningTime = RunningTime()
    agreements: Agreements | None = None
    """None until something is proposed."""


class SessionState(Struct, frozen=True, gc=False):
    terms: Terms
    revision: int
    status: str
    snapshot: Snapshot
    match: Match | None = None
    """None before play begins, and when loaded after the end or a failure."""
    step: StoredStep | None = None
    """The latest."""
    outcome: Outcome | None = None
    end_reason: str = ""
    failure: str = ""
    record: PackedRecord | None = None
    """An external server's record, or that of a long game, on its way to storage."""

    @property
    def seq(self) -> int:
        """The latest step's number, or -1 before play begins."""
        return -1 if self.step is None else self.step.seq

    @property
    def is_running(self) -> bool:
        return self.status == "playing" and not self.failure

    @property
    def has_ended(self) -> bool:
        return self.status not in ("open", "playing")

    @property
    def seeds(self) -> list[str]:
        return [self.snapshot.seeds.get(seat, "") for seat in range(len(self.terms.players))]

    @property
    def key(self) -> bytes:
        return derive_key(self.terms.server_seed, self.seeds)

    @property
    def agreed(self) -> Agreements:
        return self.snapshot.agreements or NOTHING_AGREED

    @property
    def people(self) -> frozenset[int]:
        """The seats in play that a person is playing."""
        out = self.snapshot.match.forfeited if self.snapshot.match else ()
        return frozenset(self.terms.humans).difference(out, self.agreed.held)

    def clock_time(self, now: float) -> float:
        """The moment to read the clocks at. It stands still while the game is paused."""
        agreed = self.snapshot.agreements
        return agreed.recess.since if agreed and agreed.recess else now

    def bot_level(self, seat: int) -> str | None:
        """Of the bot that plays a seat, as its own or as a stand-in."""
        agreed = self.snapshot.agreements
        return STAND_IN_LEVEL if agreed and seat in agreed.held else self.terms.players[seat].bot

    @property
    def bots_to_move(self) -> list[int]:
        if self.match is None or not self.is_running or self.agreed.recess:
            return []
        return [seat for seat in self.match.prompts if self.bot_level(seat)]

    @property
    def due_at(self) -> float | None:
        """When the scheduler must look at the session, if nothing else happens first."""
        if not self.is_running:
            return None
        agreed = self.snapshot.agreements
        if agreed and agreed.recess:
            return min(agreed.deadlines)
        deadlines = [
            min(clock.deadline, clock.since + BOT_PATIENCE_SECONDS)
            if self.bot_level(seat)
            else clock.deadline
            for seat, clock in self.snapshot.clocks.items()
        ]
        return min(deadlines + agreed.deadlines if agreed else deadlines, default=None)
