"""How a match ends when its last person forfeits and several bots are still in it."""

from collections.abc import Collection

from msgspec.structs import replace

from games.engine.match import Match
from games.engine.sides import seats_by_side
from games.engine.types import Outcome


def end_if_only_bots_remain(match: Match, bots: Collection[int]) -> Match:
    """The match after a forfeit, ended where it stands if no person is left to play it.

    The bots share first place. Of the seats that forfeited, one that stayed longer ranks higher.
    A team ranks by the first of its seats to forfeit, and against the game everyone has lost.
    """
    out = match.saved.forfeited
    if match.outcome or any(seat not in out and seat not in bots for seat in range(match.seats)):
        return match
    stayed = [out.index(seat) if seat in out else len(out) for seat in range(match.seats)]
    teams = match.teams
    if teams is None:
        outcome = Outcome.from_scores(stayed, "forfeit")
    elif len(set(teams)) == 1:
        outcome = Outcome.together(match.seats, False, "forfeit")
    else:
        scores = [
            # A team that still has a bot at the table is ahead of any that has nobody.
            min(stayed[seat] for seat in team) + match.seats * any(s not in out for s in team)
            for team in seats_by_side(teams, match.seats)
        ]
        outcome = Outcome.from_team_scores(teams, scores, "forfeit")
    return replace(match, prompts={}, outcome=outcome.settled(teams, out))
