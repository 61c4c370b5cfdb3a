"""Which member has signed in at the provider, and linking and unlinking their account there."""

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import User
from accounts.refusal import Refusal
from accounts.sso.client import SignIn
from accounts.sso.models import Link, Provider


class PasswordsOff(Refusal):
    def __init__(self, provider: Provider) -> None:
        message = _("This site does not use passwords. Sign in with %(provider)s.")
        super().__init__("sso_only", message % {"provider": provider.name}, 403)


def enabled_provider() -> Provider | None:
    provider = Provider.current()
    return provider if provider.is_enabled else None


def may_use_password(user: User | None) -> bool:
    """Superusers always may, so that a provider that is down cannot lock them out of the admin."""
    return bool(user and user.is_superuser) or not Provider.current().replaces_passwords


def refuse_if_passwords_are_off(user: User | None = None) -> None:
    if not may_use_password(user):
        raise PasswordsOff(Provider.current())


def for_issuer(issuer: str) -> QuerySet[Link]:
    """Links to an earlier provider count for nothing, since its subjects name other people."""
    return Link.objects.filter(issuer=issuer)


def provider_of(user: User) -> Provider | None:
    """Return the provider, if it is turned on and the user can sign in with it."""
    provider = enabled_provider()
    return provider if provider and for_issuer(provider.issuer).filter(user=user).exists() else None


def member_for(sign_in: SignIn) -> User | None:
    """Return the member who has signed in, or None for someone new. They may be banned."""
    link = for_issuer(sign_in.issuer).filter(subject=sign_in.subject).first()
    if link is None:
        return None
    if link.user.is_active:
        return link.user
    sanctions.refuse_if_banned(link.user)
    if not link.user.is_guest:
        raise Refusal("deactivated", _("This account has been closed."), 403)
    # The link was kept from a deleted account only to hold its ban, which is over.
    link.delete()
    return None


def link(user: User, sign_in: SignIn) -> None:
    where = {"issuer": sign_in.issuer, "subject": sign_in.subject}
    try:
        with transaction.atomic():
            Link.objects.update_or_create(user=user, defaults=where)
    except IntegrityError:
        message = _("That account is already linked to another member here.")
        raise Refusal("already_linked", message) from None


def may_unlink(user: User) -> bool:
    return user.has_usable_password() and may_use_password(user)


def unlink(user: User) -> None:
    if not may_unlink(user):
        message = _("This is your only way to log in, so it cannot be unlinked.")
        raise Refusal("only_way_in", message)
    Link.objects.filter(user=user).delete()
