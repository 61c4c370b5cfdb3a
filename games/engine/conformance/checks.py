"""What must hold in every position of every game."""

from collections.abc import Callable, Sequence

import msgspec
from msgspec.json import encode

from games.engine.conformance.faults import Fault, require
from games.engine.conformance.results import (
    check_may_go_on,
    check_outcome,
    check_ranks_after_forfeits,
)
from games.engine.conformance.shown_draws import check_shown_draws
from games.engine.legality import is_legal
from games.engine.match import IllegalMove, Match
from games.engine.sides import has_bots
from games.engine.types import Rng


def viewers(match: Match) -> list[int | None]:
    return [None, *range(match.seats)]


def check_position(match: Match) -> None:
    _check_storage(match)
    _check_prompts(match)
    check_outcome(match)
    for viewer in viewers(match):
        events = match.frame(viewer)["events"]
        require(all("kind" in event for event in events), "Every event must be an `Event`.")
        # The page refuses a frame that names a seat which does not exist, so events must not do
        # that.
        require(
            all(event.get("seat") in viewers(match) for event in events),
            "An event's field `seat` must be the number of a seat, or None.",
        )
    check_shown_draws(match)
    require(
        encode(match.state) == bytes(match.saved.state),
        "`view`, `prompts` and `outcome` must leave the state as it is.",
    )


def check_repeats(match: Match, again: Callable[[], Match]) -> None:
    """Check that a step is repeatable. `again` repeats the step that led to `match`."""
    twin = again()
    require(
        (twin.saved, twin.events) == (match.saved, match.events),
        "The same step with the same key had two results. Take all chance from `context.chance`, "
        "and keep nothing outside the state.",
    )


def check_time_outs(match: Match, rng: Rng) -> None:
    for seat in match.prompts:
        try:
            after = match.time_out(seat, rng)
        except IllegalMove:
            raise Fault(f"The time-out move of seat {seat} is not legal.") from None
        check_position(after)


def check_bots(match: Match, levels: Sequence[str], rng: Rng) -> None:
    for seat in match.prompts if has_bots(match.game) else ():
        for level in levels:
            move = match.bot_move(seat, level, rng)
            require(
                is_legal(match.game, match.copy_state(), seat, match.prompts[seat], move),
                f"The {level} bot of seat {seat} chose {move}, which is not legal.",
            )


def check_forfeits(match: Match, rng: Rng) -> None:
    """Take the seats out one by one, in any order, until the game ends."""
    staying = list(range(match.seats))
    rng.shuffle(staying)
    while not match.outcome:
        match = match.forfeit(staying.pop())
        if not match.outcome:
            check_may_go_on(match)
        check_position(match)
    check_ranks_after_forfeits(match)


def _check_storage(match: Match) -> None:
    try:
        stored = match.copy_state()
    except (msgspec.DecodeError, TypeError) as error:
        raise Fault(f"The state does not survive storage: {error}") from None
    require(
        stored == match.state,
        f"The state does not survive storage.\nBefore: {match.state}\nAfter:  {stored}",
    )


def _check_prompts(match: Match) -> None:
    for seat, prompt in match.prompts.items():
        require(
            seat in range(match.seats) and seat not in match.saved.forfeited,
            f"Seat {seat} is asked to move, but is not in play.",
        )
        require(prompt.moves or not prompt.form, "A prompt with a form must list a move as well.")
        require(prompt.moves, f"A dead end: seat {seat} is asked to move, but has no legal move.")
        sent = [encode(move) for move in prompt.moves]
        require(len(set(sent)) == len(sent), f"The prompt of seat {seat} lists a move twice.")
        require(
            [msgspec.json.decode(move, type=match.game.move_type) for move in sent]
            == list(prompt.moves),
            f"A move of seat {seat} changes on its way through JSON. Check its fields' types.",
        )
