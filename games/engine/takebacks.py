"""Which steps a takeback may cross, and the step that takes a move back.

A takeback must teach nobody anything. So it never crosses a draw, a forfeit, or a move that may
have shown a secret. A game says which of its moves show none in its attribute `takebacks`. An older
plug-in may use that name for something of its own, so only a `SafeMoves` counts.
"""

from functools import cache
from inspect import getattr_static

import msgspec
from msgspec.structs import replace

from games.engine.chance import Chance
from games.engine.context import Context
from games.engine.game import AnyGame, Game
from games.engine.match import Match, SavedMatch
from games.engine.platform_events import TakenBack


class SafeMoves:
    """`takebacks = SafeMoves("bid")` names the kinds of prompt whose moves show no secret.

    Only those can be taken back. With no kinds, the game has no takebacks.
    """

    def __init__(self, *kinds: str) -> None:
        if not all(isinstance(kind, str) for kind in kinds):
            raise TypeError('Name each kind of prompt by itself: SafeMoves("bid", "pass").')
        self.kinds = frozenset(kinds)


def safe_moves_of(game: AnyGame) -> SafeMoves | None:
    declared = vars(game).get("takebacks", _class_attribute(type(game)))
    return declared if isinstance(declared, SafeMoves) else None


@cache
def _class_attribute(rules: type) -> object:
    """This is cached, because every move asks and the look-up is slow."""
    return getattr_static(rules, "takebacks", None)


def has_takebacks(game: AnyGame) -> bool:
    """Whether any move of this game might be taken back."""
    if declared := safe_moves_of(game):
        return bool(declared.kinds)
    # A game that shows everyone the same can still hide a deck from them all. It then has `redeal`.
    return not game.has_secrets and type(game).redeal is Game.redeal


def ends_takebacks(match: Match) -> bool:
    """Whether the latest step shuffled, in a game that has not said which moves are safe.

    From then on any move might turn up a card, which is no draw.
    """
    return any(draw.kind == "shuffle" for draw in match.draws) and not safe_moves_of(match.game)


def is_reversible(before: Match, seat: int, after: Match) -> bool:
    """Whether a takeback may cross this step of a seat's, in a game that has takebacks."""
    if after.draws or after.outcome or not after.moves:
        return False
    if declared := safe_moves_of(before.game):
        # The later moves of a time-out may have answered prompts of another kind.
        return len(after.moves) == 1 and before.prompts[seat].kind in declared.kinds
    # Where seats choose at the same time, the last choice usually uncovers them all.
    is_last_to_choose = len(before.prompts) == 1 and before.saved.asked_at[seat] < before.seq
    return not is_last_to_choose


def take_back(match: Match, seat: int, earlier: SavedMatch) -> Match:
    """Return to an earlier position as one more step, in which every prompt gets a new id."""
    context = Context(Chance(match.key, match.saved.draw_count))
    context.emit(TakenBack(seat, earlier.seq))
    saved = replace(earlier, seq=match.seq + 1, asked_at={})
    options = msgspec.to_builtins(match.options)
    restored = Match.restore(match.game, match.seats, options, match.key, saved)
    return replace(restored, events=context.events)
