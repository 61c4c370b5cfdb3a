"""The list of those whom a player has blocked."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from lobby.blocks import blocking


@require_safe
@never_cache
@login_required
def page(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    return render(request, "lobby/blocks.html", {"blocks": blocking.made_by(request.user)})


@require_POST
def unblock(request: HttpRequest, user_id: int) -> HttpResponse:
    if isinstance(request.user, User):
        blocking.unblock(request.user, user_id)
    return redirect("blocks")
