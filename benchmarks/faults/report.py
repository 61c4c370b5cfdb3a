"""A run's figures, as Markdown."""

from collections import Counter
from collections.abc import Iterator

from benchmarks.faults.checker import Breach, Finding
from benchmarks.faults.faults import FAULTS
from benchmarks.faults.trial import Result, acknowledged

EXAMPLES = 5


def lines(result: Result, findings: list[Finding]) -> Iterator[str]:
    yield "| Fault | Struck | With a move in flight |\n|---|---|---|"
    for name, fault in FAULTS.items():
        if hits := [
            strike.moves_in_flight > 0 for strike in result.strikes if strike.fault == name
        ]:
            yield f"| {fault.title} | {len(hits)} | {sum(hits)} |"
    in_flight = sum(strike.moves_in_flight > 0 for strike in result.strikes)
    yield f"| All | {len(result.strikes)} | {in_flight} |\n"

    sessions = result.sessions
    games = Counter(session.game for session in sessions)
    refused = sum(bool(answer.refused_at) for session in sessions for answer in session.answers)
    yield f"Sessions: {', '.join(f'{count} {game}' for game, count in sorted(games.items()))}"
    yield f"Tournaments: {len(result.tournaments)}"
    yield f"Notifications: {sum(len(each.notifications) for each in result.stored.values())}"
    yield f"Pushes: {sum(map(len, result.pushes.values()))}"
    yield f"Acknowledged moves: {acknowledged(sessions)}"
    yield f"Moves sent again after `unavailable`: {refused}"
    yield f"Frames compared: {sum(len(session.frames) for session in sessions)}\n"

    for breach in Breach:
        details = [finding.detail for finding in findings if finding.breach is breach]
        yield f"{len(details):5} {breach.value}"
        yield from (f"        {detail}" for detail in details[:EXAMPLES])
