"""What the lobby adds to a clean-up."""

from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.sanctions import Kind, Sanction
from gameservers.cleanup.purges import Purge, cutoff
from lobby import challenges, quick_match
from lobby.models import ChatMessage
from lobby.stale_guests import stale_guests


def due() -> list[Purge]:
    purges = [Purge(_("Expired logins"), Session.objects.filter(expire_date__lt=timezone.now()))]
    purges.append(Purge(_("Lapsed quick-match searches"), quick_match.lapsed()))
    purges.append(Purge(_("Old challenges"), challenges.forgotten()))
    if before := cutoff("chat"):
        purges.append(Purge(_("Old chat"), ChatMessage.objects.filter(created_at__lt=before)))
    if before := cutoff("guests"):
        # Purging a banned guest would free the name and lose the reason.
        held = Sanction.objects.in_force().exclude(kind=Kind.WARNING).values("user")
        purges.append(Purge(_("Stale guests"), stale_guests(before).exclude(pk__in=held)))
    return purges
