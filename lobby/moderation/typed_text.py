"""Copies into a report what was typed as moves at its table.

The text may be a secret of the game, and so may who typed it. So a reporter does not point at it
and is never shown it: the server takes it, and only moderators read it.
"""

from typing import Any

from django.dispatch import receiver

from gameservers.models import GameSession, TypedText
from gameservers.signals import typed_text_reported
from lobby.moderation.models import Report

MAX_LINES_OF_PLAYER = 100
MAX_LINES_OF_OTHERS = 30


def add_to(report: Report) -> None:
    """Add the latest lines, if the reported player sits at the table.

    A report of theirs keeps its first lines too, so that more typing cannot push the evidence out.
    """
    session = report.session
    if session is None or (seat := session.seat_of(report.user_id)) is None:
        return
    typed = TypedText.objects.filter(session=session).order_by("-seq")
    names = {each.user_id: each.name for each in session.seat_list}
    latest = [
        *typed.filter(user_id=seat.user_id or 0)[:MAX_LINES_OF_PLAYER],
        *typed.exclude(user_id=seat.user_id or 0)[:MAX_LINES_OF_OTHERS],
    ]
    lines = {
        row.seq: {
            "seq": row.seq,
            "name": names.get(row.user_id, ""),
            "text": row.text,
            "reported": row.user_id == seat.user_id,
            "external": session.server_id is not None or session.was_reported,
        }
        for row in latest
    }
    earlier = [line for line in report.typed_text if line["reported"]][:MAX_LINES_OF_PLAYER]
    lines |= {line["seq"]: line for line in earlier}
    if (evidence := [lines[seq] for seq in sorted(lines)]) != report.typed_text:
        report.typed_text = evidence
        report.save(update_fields=["typed_text"])


@receiver(typed_text_reported)
def add_to_open_reports(session: GameSession, **kwargs: Any) -> None:
    """The lobby learns what was typed on an external server only with the game's result."""
    for report in Report.objects.open().filter(session=session):
        report.session = session
        add_to(report)
