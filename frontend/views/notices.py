"""The banner and the moderators' notices, for a page that is already open."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import sanctions
from accounts.models import User
from lobby.site import notice


@require_safe
@never_cache
def current(request: HttpRequest) -> HttpResponse:
    unseen = sanctions.unseen(request.user) if isinstance(request.user, User) else []
    return render(request, "parts/notices.html", {"site": notice.current(), "sanctions": unseen})
