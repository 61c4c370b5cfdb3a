"""What must hold of an outcome, given who plays with whom."""

from itertools import permutations

from games.engine.conformance.faults import require
from games.engine.match import Match
from games.engine.sides import seats_by_side
from games.engine.types import RESULTS, Outcome


def check_outcome(match: Match) -> None:
    # The rules are asked again, because the match has filled in what they left out.
    told = match.outcome and match.game.outcome(match.state)
    if not (told and match.outcome):
        return
    require(
        len(told.ranks) == match.seats and min(told.ranks) == 1,
        f"The ranks {told.ranks} must have one number for each seat, and 1 for the best.",
    )
    if told.results is not None:
        require(
            len(told.results) == match.seats and all(each in RESULTS for each in told.results),
            f"The results {told.results} must have one of {RESULTS} for each seat.",
        )
    sides = seats_by_side(match.teams, match.seats)
    require(
        told.results or len(sides) > 1 or not match.teams,
        "Ranks cannot say whether everyone has won or lost. Use `Outcome.together`.",
    )
    _check_those_who_stayed(match, match.outcome, sides)


def check_may_go_on(match: Match) -> None:
    """Check that a match without an outcome still has someone to play it."""
    sides, out = seats_by_side(match.teams, match.seats), set(match.saved.forfeited)
    left = sum(not out.issuperset(side) for side in sides)
    if match.seats == 1:
        require(left, "A game for one must end when its seat forfeits.")
    elif len(sides) == 1:
        require(left, "The game must end when every seat has forfeited, if not before.")
    else:
        kind = "teams" if match.teams else "seats"
        require(left > 1, f"The game must end when all {kind} but one have forfeited.")


def check_ranks_after_forfeits(match: Match) -> None:
    """Those who forfeited must rank below every side that nobody has left."""
    assert match.outcome is not None
    ranks, out = match.outcome.ranks, match.saved.forfeited
    whole = [side for side in seats_by_side(match.teams, match.seats) if set(side).isdisjoint(out)]
    require(
        all(ranks[gone] > ranks[seat] for gone in out for side in whole for seat in side),
        f"After the forfeits of seats {out}, they must rank last, not {ranks}.",
    )


def _check_those_who_stayed(match: Match, outcome: Outcome, sides: list[list[int]]) -> None:
    ranks, result_of = outcome.ranks, outcome.result_of
    stayed = [seat for seat in range(match.seats) if seat not in match.saved.forfeited]
    for side in sides:
        partners = [seat for seat in side if seat in stayed]
        require(
            len({(ranks[seat], result_of(seat)) for seat in partners}) <= 1,
            f"Seats {partners} are partners, so they must share a rank and a result: {outcome}.",
        )
    for seat, other in permutations(stayed, 2):
        is_better = RESULTS.index(result_of(seat)) < RESULTS.index(result_of(other))
        require(
            not is_better or ranks[seat] <= ranks[other],
            f"Seat {seat} has a better result than seat {other}, but a worse rank: {outcome}.",
        )
