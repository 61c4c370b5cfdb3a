"""Looking after one's account: its address, its tokens, its data, and deleting it."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import access, banned, credentials, last_admin, sanctions
from accounts.models import User
from accounts.refusal import Refusal
from accounts.self_service import actions, confirmation, email_verification
from accounts.self_service.forms import DeletionForm, EmailForm, TokenForm
from accounts.throttles import Throttled
from frontend.forms.submit_once import once
from frontend.views.accounts.login import form_page, posted
from gameservers.models import Seat
from lobby.players import deletion, export, mail
from lobby.site import mailer

MAX_TOKENS_SHOWN = 100


@never_cache
@login_required
@sensitive_post_parameters()
def change_email(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if user.is_guest:
        return redirect("register")
    form = EmailForm(request, posted(request), initial={"email": user.email})
    if form.attempt(lambda: actions.change_email(request, user, **form.cleaned_data)):
        messages.success(request, _("Your email address has been changed."))
        if mailer.is_configured() and user.email and not user.is_email_verified:
            messages.success(request, _("A link that verifies your address is on its way."))
        return redirect("account")
    return form_page(request, "email", form, has_mail=mailer.is_configured())


@login_required
@require_POST
def send_verification(request: HttpRequest) -> HttpResponse:
    try:
        mail.ask_to_verify(cast(User, request.user))
    except Refusal as refusal:
        messages.error(request, refusal.message)
    else:
        messages.success(request, _("A link that verifies your address is on its way."))
    return redirect("notification_settings")


@access.open_to_strangers
@never_cache
def verify_email(request: HttpRequest, secret: str) -> HttpResponse:
    """Opening the link changes nothing, since mail programs open links by themselves."""
    holder = email_verification.holder(secret)
    if holder and request.method == "POST":
        email_verification.verify(holder)
    status = 200 if holder else 404
    return render(request, "accounts/email_verification.html", {"holder": holder}, status=status)


@never_cache
@login_required
@once(then="tokens")
def tokens(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = TokenForm(request, posted(request))
    secret = form.attempt(lambda: actions.create_token(user, **form.cleaned_data))
    newest = user.tokens.order_by("-pk")[:MAX_TOKENS_SHOWN]
    return form_page(request, "tokens", form, secret=secret, tokens=newest)


@login_required
@require_POST
def revoke_tokens(request: HttpRequest, token_id: int | None = None) -> HttpResponse:
    user = cast(User, request.user)
    if token_id is None:
        credentials.revoke_tokens(user, user.tokens.all())
        messages.success(request, _("All your tokens have been revoked."))
    else:
        credentials.revoke_tokens(user, user.tokens.filter(pk=token_id))
        messages.success(request, _("The token has been revoked."))
    return redirect("tokens")


@banned.open_to_banned
@login_required
def download(request: HttpRequest) -> HttpResponse:
    try:
        return export.download(cast(User, request.user))
    except Throttled as error:
        messages.error(request, error.message)
        return redirect("account")


@banned.open_to_banned
@never_cache
@login_required
@sensitive_post_parameters()
def delete(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if last_admin.is_last_admin(user):
        return form_page(request, "delete")
    ban = sanctions.ban_of(user)
    form = DeletionForm(request, posted(request))
    form.attempt(lambda: confirmation.confirm(request, user, **form.cleaned_data))
    form.attempt(lambda: deletion.delete_account(user))
    if form.is_valid():
        banned.log_out(request, ban)
        messages.success(request, _("Your account has been deleted."))
        return redirect("home")
    under_way = Seat.objects.filter(user_id=user.pk, session__ended_at=None).count()
    facts = {"under_way": under_way, "new_name": deletion.DELETED_NAME, "ban": ban}
    return form_page(request, "delete", form, **facts)


urlpatterns = [
    path("account/email/", change_email, name="email_change"),
    path("account/email/verify/", send_verification, name="email_verification"),
    path("account/email/verify/<str:secret>/", verify_email, name="email_verification_link"),
    path("account/tokens/", tokens, name="tokens"),
    path("account/tokens/revoke/", revoke_tokens, name="revoke_tokens"),
    path("account/tokens/<int:token_id>/revoke/", revoke_tokens, name="revoke_token"),
    path("account/export/", download, name="export"),
    path("account/delete/", delete, name="delete_account"),
]
