"""Registering, logging in and out, and the first admin."""

from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import redirect, render
from django.urls import path, re_path
from django.utils.encoding import iri_to_uri
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import access, banned, invitations, sanctions
from accounts.forms import GuestForm, LoginForm, RegisterForm, RequestForm
from accounts.models import User
from accounts.self_service import actions
from accounts.self_service.forms import PasswordChangeForm
from accounts.signup import first_admin
from accounts.signup.registration import current_guest
from accounts.sso import links
from frontend.middleware.bans import ban_page

MAX_NEXT_LENGTH = 2000


@access.open_to_strangers
@never_cache
@sensitive_post_parameters()
def log_in(request: HttpRequest) -> HttpResponse:
    form = LoginForm(request, posted(request))
    user = form.log_in()
    if user and (ban := sanctions.ban_of(user)):
        return ban_page(request, ban)
    if user or (not form.is_bound and access.is_member(request.user)):
        return _onward(request)
    return form_page(request, "login", form, provider=links.enabled_provider())


@access.open_to_strangers
@never_cache
@sensitive_post_parameters()
def register(request: HttpRequest, code: str = "") -> HttpResponse:
    """Opening an invitation does not use it up, since chat programs open links for a preview."""
    if access.is_member(request.user):
        if code:
            messages.info(request, _("You are a member already, so the invitation was not used."))
        return _onward(request)
    try:
        invitation = invitations.needed_to_register(code)
    except access.PrivateSite:
        return redirect("login")
    except invitations.BadInvitation as refusal:
        context = {"message": refusal.message}
        return render(request, "accounts/invitation_used.html", context, status=404)
    was_guest = current_guest(request) is not None
    form = _register_form(request)
    if form.sign_up(code):
        if was_guest:
            messages.success(request, _("You are a member now, and your games came with you."))
        return _onward(request)
    provider = links.enabled_provider()
    return form_page(request, "register", form, invitation=invitation, provider=provider)


@never_cache
def pick_nickname(request: HttpRequest) -> HttpResponse:
    form = GuestForm(request, posted(request))
    if request.user.is_authenticated or form.sign_up():
        return _onward(request)
    return form_page(request, "nickname", form)


@access.open_to_strangers
@banned.open_to_banned
@never_cache
def log_out(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" or not request.user.is_authenticated:
        banned.log_out(request, sanctions.ban_of(request.user.pk or 0))
        return _onward(request)
    return form_page(request, "logout")


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    facts = {
        "provider": links.enabled_provider(),
        "is_linked": links.provider_of(user) is not None,
        "may_use_password": links.may_use_password(user),
        "has_invitations": invitations.may_invite(user) or user.invitations.exists(),
    }
    return render(request, "accounts/account.html", facts)


@never_cache
@login_required
@sensitive_post_parameters()
def change_password(request: HttpRequest) -> HttpResponse:
    if current_guest(request):
        return redirect("register")
    form = PasswordChangeForm(request, posted(request))
    if not links.may_use_password(form.user):
        return redirect("account")
    if form.attempt(lambda: actions.change_password(request, form.user, **form.cleaned_data)):
        messages.success(request, _("Your password has been changed."))
        return _onward(request) if next_url(request) else redirect("account")
    return form_page(request, "password_change", form)


@access.open_to_strangers
@never_cache
@sensitive_post_parameters()
def create_first_admin(request: HttpRequest, secret: str) -> HttpResponse:
    if not first_admin.is_open(secret):
        return _link_used(request)
    form = _register_form(request)
    try:
        admin = form.attempt_login(lambda: first_admin.accept(request, secret, **form.cleaned_data))
    except first_admin.InvitationUsed:
        return _link_used(request)
    return redirect("admin:index") if admin else form_page(request, "first_admin", form)


def _link_used(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/first_admin_used.html", status=404)


def _register_form(request: HttpRequest) -> RegisterForm:
    guest = current_guest(request)
    form = RegisterForm(request, posted(request), initial={"name": guest.name if guest else ""})
    if guest:
        form.fields["name"].widget.attrs["autofocus"] = False
        form.fields["password"].widget.attrs["autofocus"] = True
    return form


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def next_url(request: HttpRequest) -> str:
    """Where the visitor was heading, if that is on this site."""
    url = request.POST.get("next") or request.GET.get("next", "")
    is_safe = len(iri_to_uri(url)) <= MAX_NEXT_LENGTH and url_has_allowed_host_and_scheme(
        url, {request.get_host()}, require_https=request.is_secure()
    )
    return url if is_safe else ""


def _onward(request: HttpRequest) -> HttpResponse:
    return HttpResponseRedirect(next_url(request) or "/")


def form_page(
    request: HttpRequest, name: str, form: RequestForm | None = None, **more: Any
) -> HttpResponse:
    context: dict[str, Any] = {"form": form, "next": next_url(request), **more}
    throttled = form is not None and form.has_error(NON_FIELD_ERRORS, "rate_limited")
    return render(request, f"accounts/{name}.html", context, status=429 if throttled else 200)


urlpatterns = [
    path("account/", account, name="account"),
    path("account/login/", log_in, name="login"),
    path("account/nickname/", pick_nickname, name="nickname"),
    path("account/logout/", log_out, name="logout"),
    path("account/register/", register, name="register"),
    re_path(r"^invite/(?P<code>[^/]+)/?$", register, name="invitation"),
    path("account/password/", change_password, name="password_change"),
    path("account/first-admin/<str:secret>/", create_first_admin, name="first_admin"),
]
