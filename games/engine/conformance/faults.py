"""What the kit reports."""

from typing import Any

from msgspec import Struct


class Fault(Exception):
    """A promise of the contract that the rules broke."""


def require(holds: object, problem: str) -> None:
    if not holds:
        raise Fault(problem)


class Playout(Struct):
    """One game, with all that it takes to play it again."""

    slug: str
    start: dict[str, Any]
    """The arguments of `Match.start`, without the key."""
    seed: int
    moves: list[tuple[int, Any]] = []
    timing_out: bool = False
    """Whether it stopped while the time-outs after these moves were being tried."""
    path: str = ""
    """The game's file, if it is not installed."""

    @property
    def key(self) -> bytes:
        return b"%d" % self.seed

    def as_python(self) -> str:
        arguments = "".join(f", {name}={value!r}" for name, value in self.start.items())
        game = f"load_game({self.path!r})" if self.path else repr(self.slug)
        return "\n".join(
            [
                "from games.engine import Match",
                *(["from games.engine.conformance import load_game"] if self.path else []),
                f"match = Match.start({game}{arguments}, key={self.key!r})",
                *(f"match = match.play({seat}, {move!r})" for seat, move in self.moves),
                *(["for seat in match.prompts: match.time_out(seat)"] if self.timing_out else []),
            ]
        )


class Nonconformance(AssertionError):
    """A fault, and the shortest game found that shows it."""

    def __init__(self, problem: str, playout: Playout) -> None:
        super().__init__(f"{problem}\n\nTo get there:\n\n{playout.as_python()}")
        self.problem = problem
        self.playout = playout
