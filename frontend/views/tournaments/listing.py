"""The list of tournaments, and their calendar feed."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import access
from accounts.addresses.shared_link import SharedLink
from accounts.addresses.site import site_origin
from accounts.models import User
from lobby.tournaments import calendar, listing, organising

PAGE_SIZE = 20


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    asked = request.GET
    context = {
        "under_way": Paginator(listing.under_way(request.user.pk), PAGE_SIZE).get_page(
            asked.get("page")
        ),
        "finished": Paginator(listing.finished(), PAGE_SIZE).get_page(asked.get("finished")),
        "may_organise": organising.may_organise(request.user),
        "is_member": access.is_member(user),
        "feed": SharedLink.to(calendar.path_for(user), request),
    }
    return render(request, "tournaments/list.html", context)


@require_safe
@never_cache
def feed(request: HttpRequest) -> HttpResponse:
    return HttpResponse(calendar.feed(site_origin(request)), "text/calendar; charset=utf-8")


@access.open_to_strangers
def members_feed(request: HttpRequest, secret: str) -> HttpResponse:
    """A calendar program cannot log in, so the secret in the address stands for a member."""
    if not calendar.admits(secret):
        raise Http404
    return feed(request)


@require_POST
@login_required
def replace_feed_address(request: HttpRequest) -> HttpResponse:
    calendar.replace_address(cast(User, request.user))
    messages.success(request, _("Your calendar has a new address, and the old one has stopped."))
    return redirect("tournaments")


urlpatterns = [
    path("tournaments/", page, name="tournaments"),
    path("tournaments/calendar.ics", feed, name="tournament_ics"),
    path("tournaments/calendar/<slug:secret>.ics", members_feed, name="tournament_ics"),
    path("tournaments/new-calendar-address/", replace_feed_address, name="replace_calendar"),
]
