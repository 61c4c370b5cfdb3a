"""One game at the workbench: its steps, and the positions that today's rules make of them."""

from itertools import count
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from config.workbench.messages import Description, Failure, Position, Step, Table

_ids = count(1)


class Reached(Struct, frozen=True):
    position: Position
    id: int
    """A page compares ids to tell whether it shows this position, or the one before."""

    @classmethod
    def new(cls, position: Position) -> "Reached":
        return cls(position, next(_ids))


class Problem(Struct, frozen=True):
    during: Literal["load", "start", "step", "bot"]
    failure: Failure
    seat: int | None = None
    """Whose bot failed."""


class Playthrough(Struct, frozen=True):
    """It is never changed, so a page can read it while the rules are busy."""

    game: Description | None = None
    """From the last load that worked."""
    table: Table | None = None
    is_seed_fixed: bool = False
    bots: dict[int, str] = {}
    """Their levels, by seat."""
    steps: tuple[Step, ...] = ()
    reached: tuple[Reached, ...] = ()
    """The start, and then the position after each step, as far as the steps could be played."""
    wanted: int = 0
    """The position that the author chose. It outlasts a replay that stops short of it."""
    problem: Problem | None = None
    loads: int = 0
    board_edits: int = 0
    """How often a file has changed that a page loads only once."""

    @property
    def at(self) -> int:
        return max(0, min(self.wanted, len(self.reached) - 1))

    @property
    def position(self) -> Position | None:
        return self.reached[self.at].position if self.reached else None

    @property
    def is_loaded(self) -> bool:
        return self.game is not None and not (self.problem and self.problem.during == "load")

    @property
    def bots_may_play(self) -> bool:
        """Bots wait while there are later steps, which their move would replace."""
        return bool(self.reached) and self.problem is None and self.at == len(self.steps)

    @property
    def bot_to_move(self) -> int | None:
        owing = self.position.prompts if self.position and self.bots_may_play else {}
        return min(self.bots.keys() & owing.keys(), default=None)

    def cut(self) -> "Playthrough":
        """Without the steps after the one that is showing, or any problem that they had."""
        at = self.at
        steps, reached = self.steps[:at], self.reached[: at + 1]
        return replace(self, steps=steps, reached=reached, wanted=at, problem=None)


def fitted(table: Table, game: Description) -> Table:
    """The table, with what the game no longer offers left out or replaced."""
    seats = max(game.min_seats, min(table.seats, game.max_seats))
    options = {name: value for name, value in table.options.items() if name in game.options}
    starters = []
    if first := next(iter(game.starters), None):
        chosen = [*table.starters, *[first] * seats][:seats]
        starters = [slug if slug in game.starters else first for slug in chosen]
    return Table(seats, table.seed, options, starters)
