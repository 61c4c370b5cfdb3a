"""Plays a record's steps again by the installed rules."""

from collections.abc import Iterator

from msgspec.structs import replace

from games.engine.chance import Draw
from games.engine.game import AnyGame
from games.engine.history import History
from games.engine.match import BadSetup, IllegalMove, Match
from games.engine.verification.draws import same
from games.engine.verification.record import Broken, Record
from games.engine.walkover import end_if_only_bots_remain


def check_replay(game: AnyGame, key: bytes, record: Record) -> None:
    try:
        match = Match.start(game, len(record.seeds), record.options, key, record.loadouts)
    except BadSetup as error:
        raise Broken(f"The game cannot start as recorded. {error!s:.200}") from None
    told = enumerate(record.draws, 1)
    _compare(match, told)
    history = History(match)
    for seq, step in enumerate(record.steps, 1):
        try:
            match = history.add(step.cause, step.seat, step.moves, step.stand_in)
        except IllegalMove as error:
            raise Broken(f"Step {seq} is against the rules. {error}") from None
        _compare(match, told)
    if spare := next(told, None):
        raise Broken(f"The steps end before draw {spare[0]} is made.")
    if record.outcome and record.steps and record.steps[-1].cause == "forfeit":
        bots = [seat for seat, player in enumerate(record.seats) if player.bot]
        match = end_if_only_bots_remain(match, bots)
    replayed = match.outcome
    # An older record has ranks and a reason, but no results.
    if replayed and record.outcome and record.outcome.results is None:
        replayed = replace(replayed, results=None)
    if not same(replayed, record.outcome):
        raise Broken(f"The steps end with {match.outcome}, not with {record.outcome!r:.200}.")


def _compare(match: Match, told: Iterator[tuple[int, Draw]]) -> None:
    """Hold the latest step's draws against the record's next ones."""
    for made in match.draws:
        number, draw = next(told, (0, None))
        if draw is None:
            raise Broken("The steps make more draws than the record has.")
        if not same(made, draw):
            raise Broken(f"Draw {number} is not one that the loadouts and steps lead to.")
