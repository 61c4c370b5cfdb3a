"""Single sign-on's pages. Each sends the browser to the provider, or takes it back from there.

What a sign-in is for stays in the browser's session meanwhile, as an `Attempt`.
"""

import secrets
import time
from typing import Literal, NamedTuple, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from accounts import access, sanctions, throttles
from accounts.access import open_to_strangers
from accounts.addresses.client import client_network
from accounts.banned import open_to_banned
from accounts.forms import NameForm
from accounts.models import User
from accounts.passwords import reset_links
from accounts.refusal import Refusal
from accounts.self_service import confirmation
from accounts.self_service.forms import LinkForm
from accounts.signup import registration
from accounts.sso import client, links
from accounts.sso.client import SignIn
from accounts.sso.models import Provider
from frontend.middleware.bans import ban_page
from frontend.views.accounts.login import form_page, next_url, posted

ATTEMPT_ENTRY = "sso_attempt"
NEWCOMER_ENTRY = "sso_newcomer"
NEWCOMER_SECONDS = 30 * 60
# This lets a school on one address sign in together.
MAX_ATTEMPTS_PER_ADDRESS = 1000


class Attempt(NamedTuple):
    purpose: Literal["log in", "confirm", "link", "claim"]
    onward: str
    """Where to go when it has worked."""
    user_id: int = 0
    secret: str = ""
    """An invitation's code for logging in, or a password link's secret for claiming an account."""


@open_to_strangers
@open_to_banned
@require_safe
@never_cache
def log_in(request: HttpRequest) -> HttpResponse:
    code = request.GET.get("invitation", "")[:100]
    return begin(request, Attempt("log in", next_url(request) or "/", secret=code))


@open_to_banned
@require_safe
@never_cache
@login_required
def confirm(request: HttpRequest) -> HttpResponse:
    onward = next_url(request) or reverse("account")
    return begin(request, Attempt("confirm", onward, cast(User, request.user).pk))


@never_cache
@login_required
@sensitive_post_parameters()
def link_or_unlink(request: HttpRequest) -> HttpResponse:
    user, provider = cast(User, request.user), _provider()
    if user.is_guest:
        return redirect("register")
    form = LinkForm(request, posted(request))
    form.attempt(lambda: confirmation.confirm(request, user, **form.cleaned_data))
    if "unlink" in request.POST:
        form.attempt(lambda: links.unlink(user))
        if form.is_valid():
            messages.success(request, _("The account is no longer linked."))
            return redirect("account")
    elif form.is_valid():
        return begin(request, Attempt("link", reverse("account"), user.pk))
    facts = {"is_linked": links.provider_of(user) is not None, "may_unlink": links.may_unlink(user)}
    return form_page(request, "sso_link", form, provider=provider, **facts)


def begin(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    provider, state = _provider(), secrets.token_urlsafe(24)
    try:
        throttles.check("sso", client_network(request), MAX_ATTEMPTS_PER_ADDRESS, 60 * 60)
        url = client.authorization_url(request, provider, state, again=attempt.purpose != "log in")
    except Refusal as refusal:
        return _refused(request, refusal)
    request.session[ATTEMPT_ENTRY] = [state, *attempt]
    if request.method != "POST":
        return redirect(url)
    # The content security policy does not let a form be redirected to another site.
    response = render(request, "accounts/sso_leaving.html", {"provider": provider, "url": url})
    response["Refresh"] = f"0; url={url}"
    return response


@open_to_strangers
@open_to_banned
@require_safe
@never_cache
def callback(request: HttpRequest) -> HttpResponse:
    provider = _provider()
    state, *fields = request.session.get(ATTEMPT_ENTRY, [None])
    if state is None or state != request.GET.get("state"):
        return _refused(request, _out_of_date())
    del request.session[ATTEMPT_ENTRY]
    attempt = Attempt(*fields)
    try:
        sign_in = client.finish(request, provider)
        if attempt.purpose == "log in":
            return _log_in_or_join(request, attempt, sign_in)
        if attempt.purpose == "claim":
            _claim(request, attempt, sign_in)
        elif not isinstance(request.user, User) or request.user.pk != attempt.user_id:
            raise _out_of_date()
        elif attempt.purpose == "confirm":
            confirmation.note_sign_in(request, request.user, sign_in)
        else:
            links.link(request.user, sign_in)
            linked = _("You can now sign in with %(provider)s.") % {"provider": provider.name}
            messages.success(request, linked)
    except Refusal as refusal:
        return _refused(request, refusal)
    return redirect(attempt.onward)


def _log_in_or_join(request: HttpRequest, attempt: Attempt, sign_in: SignIn) -> HttpResponse:
    if (member := links.member_for(sign_in)) is None:
        try:
            registration.invitation_for(sign_in, attempt.secret)
        except access.PrivateSite:
            message = _(
                "No member here is linked to that account. If you are a member, log in another "
                "way and link it from your account page. If not, ask for an invitation."
            )
            raise Refusal("private_site", message, 403) from None
        request.session[NEWCOMER_ENTRY] = [time.time() + NEWCOMER_SECONDS, attempt, sign_in]
        return redirect("sso_join")
    registration.log_in(request, member)
    ban = sanctions.ban_of(member)
    return ban_page(request, ban) if ban else redirect(attempt.onward)


def _claim(request: HttpRequest, attempt: Attempt, sign_in: SignIn) -> None:
    """Use a password link to link the account instead."""
    try:
        with transaction.atomic():
            member = reset_links.use(attempt.user_id, attempt.secret, None)
            links.link(member, sign_in)
    except reset_links.LinkUsed:
        raise _out_of_date() from None
    registration.log_in(request, member)


@open_to_strangers
@never_cache
def join(request: HttpRequest) -> HttpResponse:
    """Let a newcomer who has signed in choose their name here."""
    provider = _provider()
    valid_until, *stored = request.session.get(NEWCOMER_ENTRY, [0])
    if valid_until < time.time() or access.is_member(request.user):
        return redirect("login")
    attempt, sign_in = Attempt(*stored[0]), SignIn(*stored[1])
    if links.for_issuer(sign_in.issuer).filter(subject=sign_in.subject).exists():
        # They have joined in another browser meanwhile.
        return redirect("sso_login")
    guest = registration.current_guest(request)
    form = NameForm(
        request, posted(request), initial={"name": guest.name if guest else sign_in.name}
    )
    if form.attempt_login(
        lambda: registration.register_signed_in(
            request, form.cleaned_data["name"], sign_in, attempt.secret
        )
    ):
        request.session.pop(NEWCOMER_ENTRY, None)
        return redirect(attempt.onward)
    return form_page(request, "sso_join", form, provider=provider)


def _provider() -> Provider:
    if provider := links.enabled_provider():
        return provider
    raise Http404


def _out_of_date() -> Refusal:
    message = _("This sign-in is out of date, or began in another browser. Start it again.")
    return Refusal("sso_outdated", message, 400)


def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    context = {"message": refusal.message}
    return render(request, "accounts/sso_refused.html", context, status=refusal.status)


urlpatterns = [
    path("account/sso/", log_in, name="sso_login"),
    path("account/sso/callback/", callback, name="sso_callback"),
    path("account/sso/confirm/", confirm, name="sso_confirm"),
    path("account/sso/link/", link_or_unlink, name="sso_link"),
    path("account/sso/join/", join, name="sso_join"),
]
