"""An ended session's replay, and its record as a file."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.refusal import Refusal
from accounts.throttles import Throttled
from frontend.views.tables.session import find
from gameservers.models import GameSession
from lobby.history import record_access


@require_safe
@never_cache
def page(request: HttpRequest, session_id: str) -> HttpResponse:
    session = find(session_id)
    try:
        summary = record_access.replayable_record_of(session)
    except Refusal as refusal:
        return _refused(request, session, refusal)
    context = {
        "session": session,
        "my_seat": session.seat_of(request.user.pk),
        "has_secrets": summary.has_secrets,
        "last_step": summary.frame_count - 1,
    }
    return render(request, "history/replay.html", context)


@require_safe
@never_cache
def download(request: HttpRequest, session_id: str) -> HttpResponse:
    session = find(session_id)
    try:
        record = record_access.published_record_of(request, session)
    except Throttled as throttled:
        page = render_to_string("history/throttled.html", {"throttled": throttled}, request)
        return HttpResponse(page, status=throttled.status, headers=throttled.headers)
    except Refusal as refusal:
        return _refused(request, session, refusal)
    return HttpResponse(
        record,
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, file_name(session))},
    )


def file_name(session: GameSession) -> str:
    return f"parlour-{session.game}-{session.id}.json"


def _refused(request: HttpRequest, session: GameSession, refusal: Refusal) -> HttpResponse:
    context = {"session": session, "refusal": refusal}
    return render(request, "history/refused.html", context, status=refusal.status)
