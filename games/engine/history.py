"""Plays a match's steps again, keeping the positions that a takeback could return to."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from games.engine.chance import Draw
from games.engine.legality import IllegalMove
from games.engine.match import Match, SavedMatch
from games.engine.takebacks import ends_takebacks, has_takebacks, is_reversible, take_back


class History:
    def __init__(self, start: Match) -> None:
        self.match = start
        """The match after the latest step."""
        self._has_takebacks = has_takebacks(start.game) and not ends_takebacks(start)
        self._decisions: list[tuple[int, SavedMatch]] = []
        """Each move that could still be taken back: its seat, and the position before it."""

    def add(
        self, cause: str, seat: int | None, moves: Sequence[Any], by_stand_in: bool = False
    ) -> Match:
        """Take one more step, as it was stored. Raises `IllegalMove`."""
        if seat is None:
            raise IllegalMove("It has no seat.")
        before = self.match
        if cause == "undo" and not moves:
            self.match = take_back(before, seat, self.pop_decision(seat))
            return self.match
        self.match = after = _after_step(before, cause, seat, moves)
        self._has_takebacks = self._has_takebacks and not ends_takebacks(after)
        if not (self._has_takebacks and is_reversible(before, seat, after)):
            self._decisions.clear()
        elif cause == "move" and not by_stand_in:
            self._decisions.append((seat, before.saved))
        return after

    @property
    def seats_that_can_undo(self) -> frozenset[int]:
        return frozenset(seat for seat, _position in self._decisions)

    def pop_decision(self, seat: int) -> SavedMatch:
        """Forget the seat's last move and all that followed, and return the position before it."""
        for index in reversed(range(len(self._decisions))):
            mover, position = self._decisions[index]
            if mover == seat:
                del self._decisions[index:]
                return position
        raise IllegalMove(
            f"Seat {seat} has no move to take back. "
            "A takeback never crosses a draw, a forfeit or the showing of a secret."
        )


def _after_step(match: Match, cause: str, seat: int, moves: Sequence[Any]) -> Match:
    if cause == "forfeit" and not moves:
        return match.forfeit(seat)
    if cause == "agreement" and not moves:
        return match.agree_draw()
    if cause == "move" and len(moves) == 1:
        return match.play(seat, moves[0])
    if cause == "timeout" and moves:
        return _after_time_out(match, seat, moves)
    raise IllegalMove("It is not a move, a time-out, a forfeit, an agreed draw or a takeback.")


def _after_time_out(match: Match, seat: int, moves: Sequence[Any]) -> Match:
    """A time-out chooses with randomness of its own, so its stored moves are played."""
    seq, played, draws = match.seq, list[Any](), list[Draw]()
    for move in moves:
        # The moves are all one step, and so take the same number.
        match = replace(match, saved=replace(match.saved, seq=seq)).play(seat, move)
        played += match.moves
        draws += match.draws
    return replace(match, moves=played, draws=draws)
