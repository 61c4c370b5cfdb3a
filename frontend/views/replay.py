"""An ended session's replay, and its record as a file."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.views.session import find
from gameservers.models import GameSession
from gameservers.refusal import Refusal
from lobby import history


@require_safe
@never_cache
def page(request: HttpRequest, session_id: str) -> HttpResponse:
    session = find(session_id)
    try:
        record = history.replayable_record_of(session)
    except Refusal as refusal:
        return _refused(request, session, refusal)
    context = {
        "session": session,
        "my_seat": session.seat_of(request.user.pk),
        "has_secrets": record.has_secrets,
        "last_step": len(record.replay) - 1,
    }
    return render(request, "history/replay.html", context)


@require_safe
@never_cache
def download(request: HttpRequest, session_id: str) -> HttpResponse:
    session = find(session_id)
    try:
        record = history.record_of(session)
    except Refusal as refusal:
        return _refused(request, session, refusal)
    return JsonResponse(
        record.for_checking(),
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        headers={"Content-Disposition": content_disposition_header(True, file_name(session))},
    )


def file_name(session: GameSession) -> str:
    return f"parlour-{session.game}-{session.id}.json"


def _refused(request: HttpRequest, session: GameSession, refusal: Refusal) -> HttpResponse:
    context = {"session": session, "refusal": refusal}
    return render(request, "history/refused.html", context, status=refusal.status)
