"""Plays seeded random games, checking every step."""

import random
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from games.engine import bot
from games.engine.catalog import rules_of
from games.engine.conformance import checks, forms, layouts, secrecy
from games.engine.conformance.faults import Fault, Nonconformance, Playout, require
from games.engine.context import Context
from games.engine.game import AnyGame
from games.engine.match import Match
from games.engine.types import BOT_LEVELS, Setup

MAX_STEPS = 20_000
# Forfeits and bots are tried in about one position in this many.
SAMPLE = 8
SHARE_OF_MADE_UP_MOVES = 0.75


def check_game(
    game: str | AnyGame,
    games: int = 20,
    *,
    seats: int | None = None,
    options: Mapping[str, Any] | None = None,
    loadouts: Sequence[str | None] | None = None,
    first_seed: int = 0,
) -> int:
    """Play `games` games, with each number of seats in turn unless one is given.

    Returns how many positions were checked, or raises `Nonconformance` for the shortest game that
    shows a fault.
    """
    rules = rules_of(game)
    counts = [seats] if seats else range(rules.min_seats, rules.max_seats + 1)
    given = {"options": options, "loadouts": loadouts}
    shortest: Nonconformance | None = None
    positions = 0
    for seed in range(first_seed, first_seed + games):
        start = {name: value for name, value in given.items() if value}
        playout = Playout(rules.slug, {"seats": counts[seed % len(counts)], **start}, seed)
        try:
            _play(rules, playout, len(shortest.playout.moves) if shortest else None)
        except Exception as error:
            if shortest is None or len(playout.moves) < len(shortest.playout.moves):
                broke = isinstance(error, Fault)
                shortest = Nonconformance(str(error) if broke else repr(error), playout)
                shortest.__cause__ = None if broke else error
        positions += len(playout.moves) + 1
    if shortest:
        raise shortest
    return positions


def check_slow_bots(game: str | AnyGame) -> None:
    """Try, in one opening, the bot levels that think too long for `check_game`."""
    rules = rules_of(game)
    playout = Playout(rules.slug, {"seats": rules.min_seats}, 0)
    levels = [level for level in BOT_LEVELS if bot.is_slow(rules, level)]
    try:
        match = Match.start(rules, key=playout.key, **playout.start)
        checks.check_bots(match, levels, random.Random(0))
    except Fault as fault:
        raise Nonconformance(str(fault), playout) from None
    except Exception as error:
        raise Nonconformance(f"A bot's search raised {error!r}", playout) from error


def _play(game: AnyGame, playout: Playout, give_up_at: int | None) -> None:
    rng = random.Random(playout.seed)
    start = partial(Match.start, game, key=playout.key, **playout.start)
    layouts.check_names(game)
    match = start()
    checks.check_position(match)
    layouts.check_position(match)
    checks.check_repeats(match, start)
    secrecy.check_views(match, rng)
    loadouts = tuple(playout.start.get("loadouts") or [None] * match.seats)
    setup = Setup(match.seats, match.options, loadouts)
    secrecy.check_new_secrets(match, partial(game.start, setup), rng)

    most_turns, turns = game.max_turns(match.options, match.seats), set[int]()
    quick_levels = [level for level in BOT_LEVELS if not bot.is_slow(game, level)]
    while not match.outcome and match.seq != give_up_at:
        require(match.seq < MAX_STEPS, f"The game has not ended after {MAX_STEPS} random moves.")
        turns.update(prompt.turn for prompt in match.prompts.values())
        require(len(turns) <= (most_turns or len(turns)), "The game has outlasted `max_turns`.")
        playout.timing_out = True
        checks.check_time_outs(match, rng)
        playout.timing_out = False
        if match.seq == 0 or rng.randrange(SAMPLE) == 0:
            checks.check_forfeits(match, rng)
            checks.check_bots(match, quick_levels, rng)
        match = _step(match, playout, rng)


def _step(before: Match, playout: Playout, rng: random.Random) -> Match:
    seat = rng.choice(sorted(before.prompts))
    move = rng.choice(_moves_to_choose_from(before, seat, playout, rng))
    playout.moves.append((seat, move))
    after = before.play(seat, move)
    checks.check_position(after)
    layouts.check_position(after)
    checks.check_repeats(after, partial(before.play, seat, move))
    secrecy.check_views(after, rng)
    secrecy.check_kept_secrets(before, seat, after, rng)
    secrecy.check_safe_move(before, seat, after, rng)
    secrecy.check_typed_secrets(before, seat, after, rng)

    def step(context: Context) -> Any:
        return before.game.apply(before.copy_state(), seat, after.moves[0], context)

    secrecy.check_new_secrets(after, step, rng)
    return after


def _moves_to_choose_from(match: Match, seat: int, playout: Playout, rng: random.Random) -> Any:
    """The listed moves or, mostly, those that were made up from the form and that are legal."""
    listed, form = match.frame(seat)["prompt"]["moves"], match.prompts[seat].form
    if form is None:
        return listed
    forms.check_listed_moves(match, seat, form)
    accepted = []
    for move in forms.moves_to_try(match, form, rng):
        # If the check finds a fault, this move ends the game that is printed.
        playout.moves.append((seat, move))
        if forms.is_accepted(match, seat, form, move, rng):
            accepted.append(move)
        playout.moves.pop()
    return accepted if accepted and rng.random() < SHARE_OF_MADE_UP_MOVES else listed
