"""What the lobby adds to a clean-up."""

from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.translation import gettext as _

from gameservers.cleanup.purges import Purge, cutoff
from lobby.models import ChatMessage
from lobby.stale_guests import stale_guests


def due() -> list[Purge]:
    purges = [Purge(_("Expired logins"), Session.objects.filter(expire_date__lt=timezone.now()))]
    if before := cutoff("chat"):
        purges.append(Purge(_("Old chat"), ChatMessage.objects.filter(created_at__lt=before)))
    if before := cutoff("guests"):
        purges.append(Purge(_("Stale guests"), stale_guests(before)))
    return purges
