"""The page on which a browser checks an ended session's draws. The server checks nothing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.refusal import Refusal
from frontend.views.history.replay import file_name
from frontend.views.tables.session import find
from lobby.history import record_access


@require_safe
@never_cache
def page(request: HttpRequest, session_id: str) -> HttpResponse:
    session = find(session_id)
    own_seat = session.seat_of(request.user.pk)
    context = {"session": session, "file_name": file_name(session), "own_seat": own_seat}
    try:
        record_access.record_of(session)
    except Refusal as refusal:
        refused = {**context, "refusal": refusal}
        return render(request, "verify/page.html", refused, status=refusal.status)
    return render(request, "verify/page.html", context)
