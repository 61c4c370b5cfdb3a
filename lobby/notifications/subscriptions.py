"""Registers browsers for pushes, and forgets them when their login ends."""

import time
from collections.abc import Collection
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, EllipticCurvePublicKey
from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone, translation
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext as _

from accounts import bearer, credentials, throttles
from accounts.models import User
from accounts.refusal import Refusal
from accounts.signals import credentials_revoked
from lobby.notifications import push_service
from lobby.notifications.models import Preferences, PushSubscription

MAX_SUBSCRIPTIONS_PER_USER = 20
MAX_REGISTRATIONS_PER_HOUR = 60
LOOKUP_TIMEOUT_SECONDS = 3
PUBLIC_KEY_BYTES, AUTH_SECRET_BYTES = 65, 16


def subscribe(user: User, credential_id: str, endpoint: str, keys: dict[str, str]) -> None:
    """Store a subscription. An endpoint belongs to whoever registered it last.

    Past the limit, the user's oldest subscriptions are dropped.
    """
    address = push_service.parse(endpoint)
    fields = {
        **_checked_keys(**keys),
        "user": user,
        "credential_id": credential_id,
        "endpoint": endpoint,
        "service": address.authority,
        "created_at": timezone.now(),
        "error": "",
    }
    throttles.check("push subscriptions", str(user.pk), MAX_REGISTRATIONS_PER_HOUR, 60 * 60)
    push_service.allowed_ips(address, time.monotonic() + LOOKUP_TIMEOUT_SECONDS)
    with transaction.atomic():
        # The user may have logged out while the name was being looked up.
        if credentials.is_revoked(credential_id):
            raise Refusal("logged_out", _("This login has ended. Log in again."), 403)
        PushSubscription.objects.update_or_create(fields, endpoint_digest=bearer.digest(endpoint))
        newest_first = PushSubscription.objects.filter(user=user).order_by("-created_at")
        surplus = newest_first.values_list("pk", flat=True)[MAX_SUBSCRIPTIONS_PER_USER:]
        PushSubscription.objects.filter(pk__in=list(surplus)).delete()
        Preferences.objects.get_or_create({"language": translation.get_language()}, user=user)


def is_subscribed(credential_id: str | None) -> bool:
    return PushSubscription.objects.filter(credential_id=credential_id).exists()


@receiver(credentials_revoked)
def unsubscribe(credential_ids: Collection[str], **kwargs: Any) -> None:
    PushSubscription.objects.filter(credential_id__in=credential_ids).delete()


def _checked_keys(p256dh: str, auth: str) -> dict[str, str]:
    problem = Refusal.invalid("keys", _("These are not the keys of a push subscription."))
    try:
        point, secret = urlsafe_base64_decode(p256dh), urlsafe_base64_decode(auth)
        EllipticCurvePublicKey.from_encoded_point(SECP256R1(), point)
    except ValueError:
        raise problem from None
    if (len(point), len(secret)) != (PUBLIC_KEY_BYTES, AUTH_SECRET_BYTES):
        raise problem
    return {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(secret)}
