"""What the lobby adds to a clean-up."""

from datetime import datetime

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.sanctions import Kind, Sanction
from gameservers.cleanup.purges import Purge, cutoff
from gameservers.models import Seat
from lobby.matchmaking import challenges, quick_match
from lobby.models import ChatMessage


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


def stale_guests(before: datetime) -> QuerySet[User]:
    """Guests who have been neither seen nor seated since `before`.

    Play over a socket does not move `last_seen`, so a session counts until it has ended. That also
    spares a guest who is looking at a result, and may yet ask for a rematch.
    """
    recent = Q(session__ended_at=None) | Q(session__ended_at__gte=before)
    seated = Exists(Seat.objects.filter(recent, user_id=OuterRef("pk")))
    return User.objects.filter(~seated, is_guest=True, last_seen__lt=before)
