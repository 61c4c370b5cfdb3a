"""A session at one revision, as an immutable value.

The structs that every move creates have `gc=False`. They are never part of a reference cycle, so
the garbage collector can skip them. Where a field has `field(name=...)`, that is its key in stored
snapshots, which must not change.
"""

from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from games.engine import Match, Outcome, SavedMatch, derive_key
from games.engine.sides import TeamsBySeat
from gameservers.sessions.agreements import NO_AGREEMENTS, Agreements
from gameservers.sessions.clocks import Banks, Clocks, TimeControl
from gameservers.sessions.records import PackedRecord, Player
from gameservers.sessions.steps import StoredStep
from gameservers.sessions.takebacks import Takebacks

# If a bot has not moved within this time, any worker's scheduler may take over its turn.
BOT_TIMEOUT_SECONDS = 3.0
STAND_IN_LEVEL = "medium"


class Terms(Struct, frozen=True):
    """The facts about a session that are fixed once every seat is taken."""

    id: str
    game: str
    options: dict[str, Any]
    time_control: TimeControl
    players: tuple[Player, ...]
    loadouts: tuple[str | None, ...]
    server_seed: bytes
    server_id: str | None = None
    """The external server that runs the session. The lobby then has no match and no clocks."""
    rated: bool = False
    teams: TeamsBySeat = None
    has_bots: bool = True
    has_takebacks: bool = False
    """Whether the game's rules allow any."""
    tournament_id: int | None = None

    def __repr__(self) -> str:
        return f"<Terms of {self.id}>"

    @property
    def is_slow(self) -> bool:
        return self.time_control.is_slow

    @property
    def is_casual(self) -> bool:
        return not self.rated and self.tournament_id is None

    @property
    def allows_takebacks(self) -> bool:
        return self.has_takebacks and self.is_casual

    @property
    def humans(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.bot is None]


class PacingDelay(Struct, frozen=True):
    """A short wait after a step, while paced clients show it. The deadlines already include it."""

    until: float
    awaited: frozenset[int]
    """The seats that have not yet said that they have shown the step."""
    is_repeat: bool = field(default=False, name="again")
    """Whether this is the step's second delay. A step has two at most."""


class RunningTime(Struct, frozen=True, omit_defaults=True, gc=False):
    """How long a session has run, without its pauses and outages. Clean-up expires it by this."""

    began_at: float | None = None
    """When the last seat was taken. Until then, time is counted from the session's creation."""
    stepped_at: float = 0
    excluded_seconds: float = field(default=0, name="excused")
    excluded_until: float = field(default=0, name="excused_until")

    def excluding(self, since: float, now: float) -> "RunningTime":
        """Leave out the time from `since` to `now`, except what has been left out already."""
        lost = max(0.0, now - max(since, self.excluded_until, self.began_at or 0))
        return replace(
            self,
            excluded_seconds=self.excluded_seconds + lost,
            excluded_until=max(now, self.excluded_until),
        )

    def elapsed(self, created_at: float, until: float) -> float:
        return until - (self.began_at or created_at) - self.excluded_seconds

    def idle(self, created_at: float, until: float) -> float:
        """Return the seconds since the last step, pause or outage."""
        return until - max(self.began_at or created_at, self.stepped_at, self.excluded_until)


class Snapshot(Struct, frozen=True, omit_defaults=True, gc=False):
    """The part of a session that changes as it is played. It is stored as one JSON column."""

    seeds: dict[int, str] = {}
    """The seed of each seat that is ready."""
    match: SavedMatch | None = None
    clocks: Clocks = {}
    timeouts: dict[int, int] = {}
    """How many turns in a row each seat has let its clock run out."""
    paced: frozenset[int] = frozenset()
    """The seats whose clients say when they have shown a step."""
    pacing_delay: PacingDelay | None = field(default=None, name="pause")
    running: RunningTime = RunningTime()
    agreements: Agreements | None = None
    """None until something is proposed."""
    banks: Banks = {}
    downtime: float = 0
    """In a slow session, the site's total downtime that the times above already allow for."""
    takebacks: Takebacks | None = None
    """Read it through `takebacks_of`."""


class SessionState(Struct, frozen=True, gc=False):
    terms: Terms
    revision: int
    status: str
    snapshot: Snapshot
    match: Match | None = None
    """None before play begins, and in a session that was loaded after it ended or failed."""
    step: StoredStep | None = None
    """The latest step."""
    outcome: Outcome | None = None
    end_reason: str = ""
    failure: str = ""
    """Where the rules raised an exception. While it is set, the session is set aside."""
    record: PackedRecord | None = None
    """A record that was packed before the commit: an external server's, or a long game's."""

    def with_snapshot(self, **changes: Any) -> "SessionState":
        return replace(self, snapshot=replace(self.snapshot, **changes))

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
    def agreements(self) -> Agreements:
        return self.snapshot.agreements or NO_AGREEMENTS

    @property
    def active_humans(self) -> frozenset[int]:
        """The seats of people who have neither forfeited nor been replaced by a stand-in."""
        forfeited = self.snapshot.match.forfeited if self.snapshot.match else ()
        return frozenset(self.terms.humans).difference(forfeited, self.agreements.stand_ins)

    @property
    def no_shows(self) -> list[int]:
        """The seats that a tournament's game began without, and that have yet to be forfeited."""
        saved, ready = self.snapshot.match, self.snapshot.seeds
        if saved is None or self.terms.tournament_id is None:
            return []
        return [seat for seat in self.terms.humans if seat not in (*ready, *saved.forfeited)]

    def clock_time(self, now: float) -> float:
        """Return the moment at which to read the clocks. It stands still during a pause."""
        pause = self.agreements.pause
        return pause.since if pause else now

    def seconds_left(self, now: float) -> dict[int, float]:
        """Return the time on each running clock, by seat."""
        clocks = self.snapshot.clocks if self.is_running else {}
        return self.terms.time_control.seconds_left(clocks, self.clock_time(now))

    def banks_left(self, now: float) -> dict[int, float]:
        """Return the time in every seat's bank."""
        snapshot, time_control = self.snapshot, self.terms.time_control
        banks = time_control.banks_left(snapshot.clocks, snapshot.banks, self.clock_time(now))
        return dict.fromkeys(range(len(self.terms.players)), time_control.bank_seconds) | banks

    def bot_level(self, seat: int) -> str | None:
        """Return the level of the bot that plays a seat, as its own or as a stand-in."""
        agreements = self.snapshot.agreements
        is_held = agreements is not None and seat in agreements.stand_ins
        return STAND_IN_LEVEL if is_held else self.terms.players[seat].bot

    @property
    def bots_to_move(self) -> list[int]:
        if self.match is None or not self.is_running or self.agreements.pause:
            return []
        return [seat for seat in self.match.prompts if self.bot_level(seat)]

    @property
    def due_at(self) -> float | None:
        """When the scheduler must look at the session, if nothing else happens first."""
        if not self.is_running:
            return None
        if self.no_shows:
            return self.snapshot.running.stepped_at
        agreements = self.snapshot.agreements
        if agreements and agreements.pause:
            return min(agreements.deadlines)
        deadlines = [
            min(clock.deadline, clock.since + BOT_TIMEOUT_SECONDS)
            if self.bot_level(seat)
            else self.terms.time_control.next_due(clock)
            for seat, clock in self.snapshot.clocks.items()
        ]
        return min(deadlines + agreements.deadlines if agreements else deadlines, default=None)
