"""Links that show that an email address is its user's, and the mail that carries one."""

from datetime import timedelta

from django.core import signing
from django.core.mail import EmailMessage
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.addresses.site import site_origin
from accounts.models import User

SALT = "parlour.verify-email"
VALID_FOR = timedelta(days=7)


def holder(secret: str) -> User | None:
    """Return the user whom a link was sent to, unless it has expired or their address changed."""
    try:
        user_id, email = signing.loads(secret, salt=SALT, max_age=VALID_FOR)
    except signing.BadSignature:
        return None
    return User.objects.filter(pk=user_id, email=email, is_active=True).first()


def verify(user: User) -> None:
    user.verified_email = user.email
    user.save(update_fields=["verified_email"])


def mail_for(user: User, site_name: str) -> EmailMessage:
    path = reverse(
        "email_verification_link", args=[signing.dumps([user.pk, user.email], salt=SALT)]
    )
    body = _(
        "This address was entered for %(name)s on %(site)s. To get mail about your games, "
        "verify it here:\n\n"
        "%(link)s\n\n"
        "The link works for a week.\n"
        "If that was not you, ignore this message, and you will get no mail about games.\n"
    ) % {"name": user.name, "site": site_name, "link": site_origin() + path}
    subject = _("Verify your address for %(site)s") % {"site": site_name}
    return EmailMessage(subject, body, to=[user.email])
