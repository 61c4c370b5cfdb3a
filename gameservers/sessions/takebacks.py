"""What a session stores for takebacks. `takeback_transitions` has the rules by which it changes.

No earlier position is kept, because every move would then pay for storing it. When a player asks,
`rewinding` rebuilds it from the stored steps, and it waits in the proposal.
"""

from msgspec import Struct

from games.engine import SavedMatch


class Rewind(Struct, frozen=True):
    """Where a takeback leads."""

    found_at: int
    """The latest step when it was rebuilt."""
    position: SavedMatch
    seats: frozenset[int]
    """The seats that have a still earlier move to take back."""


class Takebacks(Struct, frozen=True, omit_defaults=True, gc=False):
    seats: frozenset[int] = frozenset()
    """The seats that have a move to take back."""
    count: int = 0
    """How many moves have been taken back."""
    is_closed: bool = False
    """Whether the session has no more takebacks, whatever is played."""


CLOSED = Takebacks(is_closed=True)
