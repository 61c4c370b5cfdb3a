"""The list behind the bell, the notification settings, and unsubscribing from mail."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from accounts import access, banned
from accounts.models import User
from accounts.refusal import Refusal
from frontend.forms.notification_settings import NotificationSettingsForm
from frontend.views.accounts.login import posted
from lobby.notifications import listing, mail, preferences, wording
from lobby.notifications.models import Channel, Preferences
from lobby.site import mailer

MAX_SHOWN = 50


@require_safe
@never_cache
@login_required
def latest(request: HttpRequest) -> HttpResponse:
    """The bell shows this page's list in a dialog, and then marks it as read."""
    newest = listing.on_bell(cast(User, request.user).pk).reverse()[:MAX_SHOWN]
    rows = [(each, wording.text(each), wording.path(each)) for each in newest]
    return render(request, "notifications/latest.html", {"rows": rows})


@never_cache
@login_required
def edit_settings(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = NotificationSettingsForm(Preferences.of(user.pk), posted(request))
    if form.is_valid():
        try:
            preferences.change(user.pk, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error("quiet_until", refusal.message)
            form.fields["quiet_until"].widget.attrs["autofocus"] = True
        else:
            messages.success(request, _("Your notification settings have been saved."))
            return redirect("notification_settings")
    context = {"form": form, "channels": list(Channel), "has_mail": mailer.is_configured()}
    return render(request, "notifications/settings.html", context)


@access.open_to_strangers
@banned.open_to_banned
@csrf_exempt
@never_cache
def unsubscribe(request: HttpRequest, secret: str) -> HttpResponse:
    """A mail program posts here with no cookie. Opening the link only shows a button."""
    reader = mail.unsubscriber(secret)
    if reader and request.method == "POST":
        mail.unsubscribe(reader)
    status = 200 if reader else 404
    return render(request, "notifications/unsubscribe.html", {"reader": reader}, status=status)


urlpatterns = [
    path("notifications/", latest, name="notifications"),
    path("notifications/settings/", edit_settings, name="notification_settings"),
    path("notifications/unsubscribe/<str:secret>/", unsubscribe, name="unsubscribe"),
]
