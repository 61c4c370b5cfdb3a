"""A forgotten password: asking for a link, and following it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import access
from accounts.passwords import reset_links
from accounts.self_service.forms import ForgottenPasswordForm, NewPasswordForm
from accounts.sso import links
from frontend.views.accounts import single_sign_on
from frontend.views.accounts.login import form_page, posted
from lobby.players import mail
from lobby.site import mailer


@access.open_to_strangers
@never_cache
def ask(request: HttpRequest) -> HttpResponse:
    if not mailer.is_configured():
        return form_page(request, "password_forgotten")
    form = ForgottenPasswordForm(request, posted(request))
    form.attempt(lambda: mail.send_password_links(request, **form.cleaned_data))
    if form.is_valid():
        return redirect("password_reset_sent")
    return form_page(request, "password_forgotten", form)


@access.open_to_strangers
def sent(request: HttpRequest) -> HttpResponse:
    return form_page(request, "password_reset_sent", hours=reset_links.hours_valid())


@access.open_to_strangers
@never_cache
@sensitive_post_parameters()
def follow(request: HttpRequest, user_id: int, secret: str) -> HttpResponse:
    """Opening the link does not use it up, since mail scanners open links too."""
    form = NewPasswordForm(request, posted(request))
    try:
        holder = reset_links.holder(user_id, secret)
        # A superuser keeps a password, for the day that the provider is down.
        provider = None if holder.is_superuser else links.enabled_provider()
        if provider and "sso" in request.POST:
            attempt = single_sign_on.Attempt("claim", "/", user_id, secret)
            return single_sign_on.begin(request, attempt)
        if not links.may_use_password(holder):
            return form_page(request, "password_reset", holder=holder, provider=provider)
        if not holder.has_usable_password():
            form.fields["new_password"].label = _("Password")
        user = form.attempt_login(
            lambda: reset_links.use(user_id, secret, form.cleaned_data["new_password"])
        )
    except reset_links.LinkUsed:
        return render(request, "accounts/password_reset_used.html", status=404)
    if user is None:
        return form_page(request, "password_reset", form, holder=holder, provider=provider)
    messages.success(request, _("Your new password is set, and you are logged in."))
    if linked := links.provider_of(user):
        warning = _("Your account is also linked to %(provider)s. If that was not you, unlink it.")
        messages.warning(request, warning % {"provider": linked.name})
    return redirect("account" if holder.last_login else "home")


urlpatterns = [
    path("account/reset/", ask, name="password_reset"),
    path("account/reset/sent/", sent, name="password_reset_sent"),
    path("account/reset/<int:user_id>/<str:secret>/", follow, name="password_reset_link"),
]
