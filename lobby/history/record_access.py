"""Finds an ended session's record for a visitor, or says why there is none."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.addresses.client import client_network
from accounts.refusal import Refusal
from gameservers.models import GameSession
from gameservers.sessions import records, replays


def record_of(session: GameSession) -> records.Summary:
    record = records.summary_of(session.id)
    if record is None and session.has_ended:
        raise Refusal("no_record", _("The server that ran this game sent no record of it."))
    if record is None:
        raise Refusal("not_ended", _("The record is sealed until the game ends."))
    return record


def replayable_record_of(session: GameSession) -> records.Summary:
    record = record_of(session)
    if not record.frame_count:
        raise Refusal("no_replay", _("This game ended before it began, so it has no replay."))
    return record


def published_record_of(request: HttpRequest, session: GameSession) -> bytes:
    """The record as JSON, for the API and for a download. Raises `Refusal` or `Throttled`."""
    summary = record_of(session)
    throttle_reading(request, summary)
    return replays.published_record(session.id, summary)


def throttle_reading(request: HttpRequest, summary: records.Summary) -> None:
    """Apply the rate limit by address, because anyone who has the link may read a record."""
    replays.throttle("records", client_network(request), summary.size)


def available_records(session: GameSession) -> list[str]:
    """Return which of `record` and `replay` a session has.

    On the built-in server it will always have both.
    """
    # `was_reported` identifies an external session even after its server's row has been deleted.
    if session.server_id is None and session.listing is None and not session.was_reported:
        return ["record", "replay"]
    summary = records.summary_of(session.id) if session.has_ended else None
    if summary is None:
        return []
    return ["record", "replay"] if summary.frame_count else ["record"]
