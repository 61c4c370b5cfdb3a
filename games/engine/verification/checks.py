"""Every check of a record, in order."""

from collections import Counter
from dataclasses import dataclass, field

from games.engine import catalog
from games.engine.chance import commitment, derive_key
from games.engine.game import AnyGame
from games.engine.verification.draws import check_draws
from games.engine.verification.record import Broken, Record
from games.engine.verification.replaying import check_replay


@dataclass
class Report:
    checked: list[str] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    missing_rules: str | None = None
    """The game and version that are needed to replay the steps, if they are not installed.

    Without them any outcome would pass, so the record cannot be said to hold.
    """


def verify(
    record: Record, kept_commitment: str | None = None, kept_seed: str | None = None
) -> Report:
    """What holds, and what could not be checked. Raises `Broken` at the first thing that fails."""
    report, server_seed = Report(), bytes.fromhex(record.server_seed)
    if not server_seed:
        raise Broken("It does not reveal the server's seed.")
    if commitment(server_seed) != record.commitment.lower():
        raise Broken("The server's seed is not the one that the commitment names.")
    report.checked.append("The server's seed matches the commitment.")
    _check_kept(record, kept_commitment, kept_seed, report)
    if record.status and (record.status == "finished") != (record.outcome is not None):
        raise Broken("A finished game has an outcome, and no other does.")

    key = derive_key(server_seed, record.seeds)
    check_draws(key, record.draws)
    kinds = Counter(draw.kind for draw in record.draws)
    counts = ", ".join(f"{kind}s: {count}" for kind, count in kinds.items())
    report.checked.append(
        f"Every draw follows from the seeds, in order ({counts})."
        if kinds
        else "The record has no draws."
    )

    game = _rules_of(record)
    if not (record.steps or record.draws or record.outcome):
        report.checked.append("The game ended before any step, with no result.")
    elif game is None or game.version != record.version:
        report.missing_rules = f"{record.game!r:.60} version {record.version}"
        report.unchecked.append(
            "The moves, the loadouts, the outcome, and whether draws are missing from the end."
        )
    else:
        check_replay(game, key, record)
        end = f"the ranks {list(record.outcome.ranks)}" if record.outcome else "no result"
        report.checked.append(
            f"Replaying the steps ({len(record.steps)}) of {game.slug} gives the same draws, "
            f"and {end}."
        )
    return report


def _rules_of(record: Record) -> AnyGame | None:
    """The installed rules that the record was played by, and not just any with its slug."""
    if record.game not in catalog.newer_slugs():
        return catalog.all_games().get(record.game)
    plugin = catalog.installed_plugins().games.get(record.game)
    is_built_in = record.built_in
    if is_built_in is None:
        # Records without results were made before these games were built in.
        is_built_in = plugin is None and bool(record.outcome and record.outcome.results)
    return catalog.built_in_games()[record.game] if is_built_in else plugin


def _check_kept(record: Record, kept: str | None, seed: str | None, report: Report) -> None:
    if kept is None:
        report.unchecked.append("That this commitment was shown before play: give --commitment.")
    elif kept.lower() == record.commitment.lower():
        report.checked.append("The commitment is the one that you were shown.")
    else:
        raise Broken("The commitment is not the one that you were shown.")
    if seed is None and not any(record.seeds):
        report.unchecked.append(
            "That the server did not choose the draws: none of the players' seeds is in them."
        )
    elif seed is None:
        report.unchecked.append("That your own seed went into the draws: give --seed.")
    elif seed.lower() in map(str.lower, record.seeds):
        report.checked.append("Your seed went into the draws.")
    else:
        raise Broken(
            "Your seed is not among the players' seeds. If you got ready on two devices, only the "
            "first one's seed was used."
        )
