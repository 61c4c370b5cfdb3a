"""Creates guests and members. A bad field raises a `ValidationError` that is keyed by field."""

import copy
from typing import Any

from django.contrib import auth
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import access, banned, credentials, invitations, names, passwords, throttles
from accounts.addresses.client import client_network
from accounts.invitations import Invitation
from accounts.models import User, name_taken
from accounts.signals import email_entered
from accounts.sso import links
from accounts.sso.client import SignIn
from accounts.sso.models import Provider

# This lets a club of 100 on one address arrive as guests on two devices each, and then register.
MAX_SIGNUPS_PER_ADDRESS = 300
WINDOW_SECONDS = 60 * 60


def create_guest(request: HttpRequest, name: str, bot: bool = False) -> User:
    if access.is_private():
        raise access.PrivateSite
    user = User(name=names.tidy(name), is_guest=True, is_bot=bot)
    _validate(user)
    _count_signup(request)
    user.set_unusable_password()
    _store(user)
    return user


def register(
    request: HttpRequest,
    name: str,
    password: str,
    email: str = "",
    bot: bool = False,
    invitation: str = "",
) -> User:
    """Make a member with a password, if the site lets them in. `invitation` is a code."""
    # These come before the name is checked, so that a stranger cannot learn whether it is taken.
    brought = invitations.needed_to_register(invitation)
    links.refuse_if_passwords_are_off()
    return create_member(request, name, password, email, bot=bot, invitation=brought)


def register_signed_in(request: HttpRequest, name: str, sign_in: SignIn, invitation: str) -> User:
    """Make a member of someone who has signed in at the provider, if the site lets them in."""
    brought = invitation_for(sign_in, invitation)
    email = sign_in.verified_email
    return create_member(request, name, None, email, invitation=brought, sign_in=sign_in)


def invitation_for(sign_in: SignIn, code: str) -> Invitation | None:
    if not code and Provider.current().vouches_for(sign_in.verified_email):
        return None
    return invitations.needed_to_register(code)


def create_member(
    request: HttpRequest,
    name: str,
    password: str | None,
    email: str = "",
    *,
    bot: bool = False,
    invitation: Invitation | None = None,
    sign_in: SignIn | None = None,
) -> User:
    """Store someone who has been let in. If the request is a guest's, they become the member."""
    guest = current_guest(request)
    # A copy, so that a refused name does not show on the page as the guest's own.
    user = copy.copy(guest) if guest else User()
    user.name = names.tidy(name)
    user.email = User.objects.normalize_email(email)
    user.verified_email = user.email if sign_in else ""
    user.is_guest = False
    # Only an admin can remove the bot mark.
    user.is_bot |= bot
    _validate(user, password)
    _count_signup(request)
    user.set_password(password)
    with transaction.atomic():
        if guest:
            _replace_guest(user)
        else:
            _store(user)
        if invitation:
            invitations.use(invitation, user)
        if sign_in:
            links.link(user, sign_in)
    if guest:
        guest.refresh_from_db()
        _keep_logged_in(request, user)
    email_entered.send(User, user=user)
    return user


def _replace_guest(user: User) -> None:
    # Of two registrations at once, the second must not replace the first one's password.
    if not User.objects.filter(pk=user.pk, is_guest=True).update(is_guest=False):
        raise ValidationError({"name": _("You already have an account. Log in instead.")})
    _store(user, ["name", "email", "verified_email", "password", "is_bot"])


def _keep_logged_in(request: HttpRequest, user: User) -> None:
    session: Any = getattr(request, "session", {})
    if session.get(auth.SESSION_KEY) == str(user.pk):
        credential_id = credentials.browser_id(session)
        # Django would otherwise log this browser out because the password has changed.
        auth.update_session_auth_hash(request, user)
        # The session has a new key, but it is the same login, and its sockets stay seated.
        session[credentials.SESSION_ENTRY] = credential_id


def log_in(request: HttpRequest, user: User) -> None:
    """Start the cookie session."""
    auth.login(request, user, backend="accounts.backends.ThrottledBackend")


def current_guest(request: HttpRequest) -> User | None:
    user = getattr(request, "user", None)
    return user if isinstance(user, User) and user.is_guest else None


def _validate(user: User, password: str | None = None) -> None:
    errors: dict[str, ValidationError | list[ValidationError]] = {}
    try:
        names.validate_name(user.name)
    except ValidationError as error:
        errors["name"] = error
    try:
        user.full_clean(exclude={"password", *errors})
    except ValidationError as error:
        errors.update(error.error_dict)
    if password is not None:
        try:
            passwords.validate_new(password, user)
        except ValidationError as error:
            errors["password"] = error
    if errors:
        raise ValidationError(errors)


def _count_signup(request: HttpRequest) -> None:
    banned.refuse_sign_up(request)
    throttles.check("signup", client_network(request), MAX_SIGNUPS_PER_ADDRESS, WINDOW_SECONDS)


def _store(user: User, fields: list[str] | None = None) -> None:
    try:
        user.save(update_fields=fields)
    except IntegrityError:
        # Someone took the name after it was checked.
        raise name_taken() from None
