"""Time controls and seats' clocks. All arithmetic on a player's time is in this module.

A clock is a stored deadline, not a timer. `live.scheduler` finds the sessions whose deadline has
passed, and `clock_transitions.expire_clock` decides what happens to the seat.
"""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from gameservers.models import MAX_LIVE_TURN_SECONDS, GameSession

READY_TIMEOUT_SECONDS = 120
# After an outage or a pause, a live player has at least this long to reconnect and move.
MIN_SECONDS_TO_RETURN = 5
# The `turn` of a clock that times the ready check. A game's own turns are not negative.
READY_CHECK = -1
# In a slow game, a player is warned when this share of a turn is left, or a day if that is less.
WARNING_SHARE = 0.25
MAX_WARNING_SECONDS = 86400


class Clock(Struct, frozen=True, omit_defaults=True, gc=False):
    """One seat's time for one turn, or for the ready check."""

    turn: int
    since: float
    """When the clock last started. An outage before this moment is never given back to it."""
    deadline: float
    """When both the turn's time and the seat's bank have run out."""
    is_warned: bool = False


Clocks = dict[int, Clock]
"""The running clocks, by seat. A seat that owes no decision has none."""

Banks = dict[int, float]
"""The seconds in each seat's bank at the latest step. A seat that is left out has a full bank."""


class TimeControl(Struct, frozen=True, gc=False):
    """How much time the players of a session get. Its methods never change the clocks they get."""

    turn_seconds: int
    bank_seconds: int = 0
    """Each seat's reserve for the whole game. It is drawn on once a turn's time has run out."""

    @classmethod
    def of(cls, session: GameSession) -> "TimeControl":
        return cls(session.turn_seconds, session.bank_seconds)

    def as_fields(self) -> dict[str, int]:
        """The values under the names that a session's row and its JSON use."""
        return {"turn_seconds": self.turn_seconds, "bank_seconds": self.bank_seconds}

    @property
    def is_slow(self) -> bool:
        return self.turn_seconds > MAX_LIVE_TURN_SECONDS

    @property
    def max_turn_seconds(self) -> int:
        """The longest that a seat can take over one turn before it times out."""
        return self.turn_seconds + self.bank_seconds

    @property
    def warning_seconds(self) -> float:
        return min(self.turn_seconds * WARNING_SHARE, MAX_WARNING_SECONDS)

    def start_ready_check(self, seats: Iterable[int], now: float) -> Clocks:
        return dict.fromkeys(seats, Clock(READY_CHECK, now, now + READY_TIMEOUT_SECONDS))

    def start(self, seat: int, turn: int, banks: Banks, now: float) -> Clock:
        return Clock(turn, now, now + self.turn_seconds + banks.get(seat, self.bank_seconds))

    def banks_left(self, clocks: Clocks, banks: Banks, now: float) -> Banks:
        """Return the banks, less what the running clocks have drawn from them by now."""
        if not self.bank_seconds:
            return banks
        return banks | {
            seat: min(seconds, banks.get(seat, self.bank_seconds))
            for seat, seconds in self.seconds_left(clocks, now).items()
        }

    def charge(self, clocks: Clocks, banks: Banks, turns: Mapping[int, int], now: float) -> Clocks:
        """Return the clocks after a step. `turns` has the turn of each seat that now owes a move.

        A seat that is still in the same turn stays charged for the time that it has used. A new
        turn gets a new clock, and the clocks of all other seats stop.
        """
        return {
            seat: clock
            if (clock := clocks.get(seat)) and clock.turn == turn
            else self.start(seat, turn, banks, now)
            for seat, turn in turns.items()
        }

    def restart(self, clocks: Clocks, banks: Banks, now: float) -> Clocks:
        """Give every running clock its full turn again."""
        return {seat: self.start(seat, clock.turn, banks, now) for seat, clock in clocks.items()}

    def shift(self, clocks: Clocks, seconds: float) -> Clocks:
        """Move every deadline later, or with negative seconds earlier."""
        return {
            seat: replace(clock, deadline=clock.deadline + seconds)
            for seat, clock in clocks.items()
        }

    def postpone(self, clocks: Clocks, seconds: float) -> Clocks:
        """Return the clocks as they would be if they had started this much later."""
        return {
            seat: replace(clock, since=clock.since + seconds)
            for seat, clock in self.shift(clocks, seconds).items()
        }

    def after_outage(self, clocks: Clocks, since: float, now: float) -> Clocks:
        """Give back the time from `since` to `now`. Doing so a second time adds nothing."""

        def restored(clock: Clock) -> Clock:
            lost = max(0.0, now - max(since, clock.since))
            deadline = max(clock.deadline + lost, now + MIN_SECONDS_TO_RETURN)
            return Clock(clock.turn, max(now, clock.since), deadline)

        return {seat: restored(clock) for seat, clock in clocks.items()}

    def after_pause(self, clocks: Clocks, paused_at: float, now: float) -> Clocks:
        """Run the clocks again, each with the time that it had when the game was paused.

        A player of a slow game is probably not there, and gets at least the time of a warning.
        """
        least = self.warning_seconds if self.is_slow else MIN_SECONDS_TO_RETURN
        return {
            seat: Clock(clock.turn, now, now + max(clock.deadline - paused_at, least))
            for seat, clock in clocks.items()
        }

    def seconds_left(self, clocks: Clocks, now: float) -> dict[int, float]:
        return {seat: max(0.0, clock.deadline - now) for seat, clock in clocks.items()}

    def next_due(self, clock: Clock) -> float:
        """Return when a person's clock next needs attention: to warn them, or to time them out."""
        if clock.is_warned or clock.turn == READY_CHECK or not self.is_slow:
            return clock.deadline
        return clock.deadline - self.warning_seconds

    def warn(self, clocks: Clocks, now: float) -> Clocks:
        """Mark the clocks whose warning has fallen due."""
        return {
            seat: replace(clock, is_warned=True)
            if self.next_due(clock) <= now and self.next_due(clock) < clock.deadline
            else clock
            for seat, clock in clocks.items()
        }

    def first_expired(self, clocks: Clocks, now: float) -> int | None:
        """Return the seat whose time ran out first, or None if all of them still have time."""
        expired = [seat for seat, clock in clocks.items() if clock.deadline <= now]
        return min(expired, key=lambda seat: clocks[seat].deadline, default=None)
