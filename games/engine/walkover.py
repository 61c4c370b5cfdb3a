"""How a match ends when its last person forfeits and several bots are still in it."""

from collections.abc import Collection

from msgspec.structs import replace

from games.engine.match import Match
from games.engine.types import Outcome


def end_if_only_bots_remain(match: Match, bots: Collection[int]) -> Match:
    """The match after a forfeit, ended where it stands if no person is left to play it.

    The bots share first place. Of the seats that forfeited, one that stayed longer ranks higher.
    """
    out = match.saved.forfeited
    if match.outcome or any(seat not in out and seat not in bots for seat in range(match.seats)):
        return match
    stayed = [out.index(seat) if seat in out else len(out) for seat in range(match.seats)]
    return replace(match, prompts={}, outcome=Outcome.from_scores(stayed, "forfeit"))
