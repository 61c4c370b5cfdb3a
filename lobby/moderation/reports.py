"""Filing a report."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import throttles
from accounts.models import User
from accounts.refusal import Refusal
from gameservers.models import GameSession
from lobby.chat import messages
from lobby.chat.models import ChatMessage
from lobby.moderation import typed_text
from lobby.moderation.models import Reason, Report

MAX_NOTE_LENGTH = 1000
MAX_REPORTS_PER_HOUR = 20
LINES_AROUND = 5


def file(
    reporter: User,
    *,
    user: User | None = None,
    message: ChatMessage | None = None,
    session: GameSession | None = None,
    reason: str,
    note: str = "",
) -> Report:
    """Report a player, or a message and so its author. Raises `Refusal` or `Throttled`.

    Saying the same again, while the first report is open, returns that report, with any text
    that has been typed in the game since.
    """
    if message is not None:
        user, session = message.author, message.session
        if not messages.readable(message.room, reporter.pk).filter(pk=message.pk).exists():
            raise Refusal("not_found", _("That message is no longer there."), 404)
    if user is None:
        raise Refusal.invalid("user", _("Choose a player or a message to report."))
    if user == reporter:
        raise Refusal.invalid("user", _("You cannot report yourself."))
    if reason not in Reason.values:
        raise Refusal.invalid("reason", _("Choose a reason."))
    if len(note) > MAX_NOTE_LENGTH:
        problem = _("A note can have %(most)d characters at most.") % {"most": MAX_NOTE_LENGTH}
        raise Refusal.invalid("note", problem)
    facts = {"reporter": reporter, "user": user, "message": message, "session": session}
    words = {"reason": reason, "note": messages.one_line(note)}
    report: Report | None = Report.objects.open().filter(**facts, **words).first()
    if report is None:
        throttles.check("report", str(reporter.pk), MAX_REPORTS_PER_HOUR, 3600)
        report = Report(
            **facts,
            **words,
            reporter_name=reporter.name,
            user_name=user.name,
            message_text=message.text if message else "",
            session_title=_describe(session) if session else "",
            tournament_name=message.tournament.name if message and message.tournament else "",
            context=_context(user, message, session),
        )
        report.save()
    typed_text.add_to(report)
    return report


def _describe(session: GameSession) -> str:
    return f"{session.title}: {', '.join(seat.name for seat in session.seat_list if seat.name)}"


def _context(
    user: User, message: ChatMessage | None, session: GameSession | None
) -> list[dict[str, Any]]:
    room = messages.said_in(message.room if message else session).select_related("author")
    if message is not None:
        after = room.filter(pk__gt=message.pk).order_by("pk")[:LINES_AROUND]
        lines = [*_last(room.filter(pk__lt=message.pk), LINES_AROUND), message, *after]
    else:
        lines = _last(room if session else room.filter(author=user), 2 * LINES_AROUND)
    return [{**messages.as_json(line), "reported": line == message} for line in lines]


def _last(lines: QuerySet[ChatMessage], count: int) -> list[ChatMessage]:
    return list(lines.order_by("-pk")[:count])[::-1]
