"""The site's VAPID key. Browsers tie their subscriptions to it, so it is made once and kept."""

from contextlib import suppress
from typing import Any

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.apps import AppConfig
from django.apps import apps as installed
from django.db.models.signals import post_migrate
from django.dispatch import receiver
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid

from lobby.notifications.models import PushKey


def vapid() -> Vapid:
    pem = _stored(PushKey).private_key.encode()
    # The strict check of the `sub` claim would refuse a site that is known by its IP address.
    return Vapid(Vapid.from_pem(pem).private_key, conf={"no-strict": True})


def public_key() -> str:
    """Return the key as a browser's `applicationServerKey` takes it."""
    point = vapid().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


@receiver(post_migrate)
def make_on_first_run(sender: AppConfig, apps: Any = installed, **kwargs: Any) -> None:
    """Make the key before anyone asks for it, so that even the first backup has it."""
    if sender.label == "lobby":
        # The model is missing after migrating back to an earlier schema.
        with suppress(LookupError):
            _stored(apps.get_model("lobby", "PushKey"))


def _stored(model: type[PushKey]) -> PushKey:
    if stored := model.objects.first():
        return stored
    key = Vapid()
    key.generate_keys()
    # Of two workers that make one at once, the second takes the first one's.
    fields = {"private_key": key.private_pem().decode()}
    return model.objects.get_or_create(fields, pk=PushKey.ONLY)[0]
