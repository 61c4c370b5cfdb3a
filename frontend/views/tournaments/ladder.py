"""What a ladder's page shows of its challenges."""

from datetime import datetime
from typing import Any, NamedTuple

from frontend.views.tournaments.results import Results, Side
from lobby.tournaments import challenges
from lobby.tournaments.models import Entry, Status, Tournament

MAX_SHOWN = 15


class OpenChallenge(NamedTuple):
    id: int
    challenger: Side
    defender: Side
    answer_by: datetime


def challenges_for(tournament: Tournament, own: Entry | None, results: Results) -> dict[str, Any]:
    unanswered = list(tournament.challenges.unanswered())
    own_id = own.pk if own else None
    unanswered.sort(key=lambda each: own_id not in (each.challenger_id, each.defender_id))
    context: dict[str, Any] = {
        "challenges": [
            OpenChallenge(
                each.pk,
                results.side(each.challenger_id),
                results.side(each.defender_id),
                challenges.answer_by(each),
            )
            for each in unanswered[:MAX_SHOWN]
        ]
    }
    if own and not (own.withdrawn or own.invited_id) and tournament.status == Status.PLAYING:
        context["within_reach"] = challenges.open_to_challenge(tournament, own)
    return context
