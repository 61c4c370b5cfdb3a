"""The list of members, and the invitations that a member makes."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import invitations, names
from accounts.addresses.shared_link import SharedLink
from accounts.forms import InvitationForm
from accounts.models import User
from frontend.forms.submit_once import once
from frontend.views.accounts.login import posted
from lobby.members import directory

PAGE_SIZE = 50
MAX_SUGGESTIONS = 8
MAX_INVITATIONS_SHOWN = 30


@require_safe
@never_cache
@login_required
def page(request: HttpRequest) -> HttpResponse:
    name, only_online = request.GET.get("name", ""), "online" in request.GET
    found = directory.members(name, only_online=only_online)
    if after := names.nearest_allowed(request.GET.get("after", "")):
        found = directory.after(found, after)
    members = list(found[: PAGE_SIZE + 1])
    shown = members[:PAGE_SIZE]
    context = {
        "name": name,
        "only_online": only_online,
        "members": shown,
        "online": directory.online_among(shown),
        "last_shown": shown[-1] if len(members) > PAGE_SIZE else None,
        "may_invite": invitations.may_invite(cast(User, request.user)),
    }
    return render(request, "members/list.html", context)


@require_safe
@never_cache
@login_required
def suggestions(request: HttpRequest) -> HttpResponse:
    """Render the names that fit what has been typed, for a field's list of suggestions."""
    found = directory.members(request.GET.get("name", "")).exclude(pk=request.user.pk or 0)
    return render(request, "members/suggestions.html", {"members": found[:MAX_SUGGESTIONS]})


@require_POST
@login_required
def choose_visibility(request: HttpRequest) -> HttpResponse:
    hides = request.POST.get("online") == "hide"
    directory.hide_online(cast(User, request.user), hides)
    hidden, shown = _("Nobody sees when you are online."), _("Others see when you are online.")
    messages.success(request, hidden if hides else shown)
    return redirect("account")


@never_cache
@login_required
@once(then="own_invitations")
def own_invitations(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = InvitationForm(request, posted(request))
    if form.create(user):
        return redirect("own_invitations")
    made = invitations.made_by(user)[:MAX_INVITATIONS_SHOWN]
    context = {
        "form": form if invitations.may_invite(user) else None,
        "invitations": [(each, SharedLink.to(each.path, request)) for each in made],
    }
    return render(request, "members/invitations.html", context)


@require_POST
@login_required
def revoke_invitation(request: HttpRequest, invitation_id: int) -> HttpResponse:
    invitations.revoke(invitations.made_by(cast(User, request.user)).filter(pk=invitation_id))
    messages.success(request, _("Revoked. Those who have joined stay members."))
    return redirect("own_invitations")


urlpatterns = [
    path("members/", page, name="members"),
    path("members/suggestions/", suggestions, name="member_suggestions"),
    path("account/visibility/", choose_visibility, name="visibility"),
    path("invitations/", own_invitations, name="own_invitations"),
    path("invitations/<int:invitation_id>/revoke/", revoke_invitation, name="revoke_invitation"),
]
