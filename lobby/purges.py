"""Lists the lobby's old rows for clean-up to purge. A feature adds a line to `due`."""

from datetime import datetime, timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.credentials import Credential
from accounts.invitations import Invitation
from accounts.models import User
from accounts.sanctions import Kind, Sanction
from gameservers.cleanup.purges import Purge, cutoff
from gameservers.jobs.models import Job
from gameservers.models import UNDER_WAY, Seat, TypedText
from gameservers.signals import cleanup_running
from lobby.announcements import outbox
from lobby.chat.models import ChatMessage
from lobby.matchmaking import challenges, quick_match
from lobby.matchmaking.models import Challenge
from lobby.members import table_invitations
from lobby.notifications import push
from lobby.notifications.models import Notification
from lobby.players import mail
from lobby.roster import welcome
from lobby.roster.models import MemberImport
from lobby.tournaments import listing as tournaments

REVOCATIONS_KEPT = timedelta(days=1)
UNUSED_INVITATIONS_KEPT = timedelta(days=30)
FAILED_MESSAGES_KEPT = timedelta(days=30)


@receiver(cleanup_running)
def due(**kwargs: Any) -> list[Purge]:
    purges = [Purge(_("Expired logins"), Session.objects.filter(expire_date__lt=timezone.now()))]
    purges.append(Purge(_("Lapsed quick-match searches"), quick_match.lapsed()))
    purges.append(Purge(_("Old challenges"), challenges.forgotten()))
    purges.append(Purge(_("Revoked credentials"), _spent_revocations()))
    purges.append(Purge(_("Jobs that failed long ago"), _abandoned_jobs()))
    purges.append(Purge(_("Invitations that nobody used"), _unused_invitations()))
    purges.append(Purge(_("Invitations to tables that no longer wait"), table_invitations.spent()))
    uploaded = MemberImport.objects.filter(created_at__lt=timezone.now() - MemberImport.KEPT)
    purges.append(Purge(_("Uploaded lists of members"), uploaded))
    purges.append(Purge(_("Announcements that were never sent"), outbox.stale()))
    purges.append(Purge(_("Tournaments that were called off"), tournaments.never_played()))
    if before := cutoff("chat"):
        # A slow game may run for longer than chat is kept, with messages that are still unread.
        old = ChatMessage.objects.filter(created_at__lt=before)
        purges.append(Purge(_("Old chat"), old.exclude(session__status__in=UNDER_WAY)))
        typed = TypedText.objects.filter(created_at__lt=before)
        typed = typed.exclude(session__status__in=UNDER_WAY)
        purges.append(Purge(_("Old copies of text typed in games"), typed))
    if before := cutoff("notifications"):
        told = Notification.objects.filter(created_at__lt=before)
        purges.append(Purge(_("Old notifications"), told))
    if before := cutoff("guests"):
        # Purging a banned guest would free the name and lose the reason.
        held = Sanction.objects.in_force().exclude(kind=Kind.WARNING).values("user")
        purges.append(Purge(_("Stale guests"), stale_guests(before).exclude(pk__in=held)))
    return purges


def _spent_revocations() -> QuerySet[Credential]:
    """Return the old revocations, except those whose credential may still be in a running game."""
    exposed = Seat.objects.filter(
        user_id=OuterRef("user_id"),
        session__ended_at=None,
        session__created_at__lte=OuterRef("revoked_at"),
    )
    old = Credential.objects.filter(revoked_at__lt=timezone.now() - REVOCATIONS_KEPT)
    return old.filter(~Exists(exposed))


def _unused_invitations() -> QuerySet[Invitation]:
    """One that was used stays, to show who let a member in."""
    ended = Invitation.objects.filter(expires_at__lt=timezone.now() - UNUSED_INVITATIONS_KEPT)
    return ended.filter(use_count=0)


def _abandoned_jobs() -> QuerySet[Job]:
    """Return old messages that failed for good. A failed deletion stays for an admin to retry."""
    messages = (mail.PASSWORD_LINK, mail.VERIFICATION_LINK, push.PUSH_NOTIFICATION)
    given_up = Job.objects.filter(kind__in=(*messages, welcome.WELCOME_LINK), run_at=None)
    return given_up.filter(created_at__lt=timezone.now() - FAILED_MESSAGES_KEPT)


def stale_guests(before: datetime) -> QuerySet[User]:
    """Guests who have been neither seen nor seated since `before`.

    Play over a socket does not move `last_seen`, so a session counts until it has ended. That also
    spares a guest who is looking at a result, and may yet ask for a rematch. A challenge that
    is still open counts too, and so does a place in a tournament that has not ended.
    """
    recent = Q(session__ended_at=None) | Q(session__ended_at__gte=before)
    seated = Exists(Seat.objects.filter(recent, user_id=OuterRef("pk")))
    party = Q(challenger=OuterRef("pk")) | Q(opponent=OuterRef("pk"))
    challenged = Exists(Challenge.objects.pending().filter(party))
    entered = Exists(tournaments.entrants_in_play().filter(user_id=OuterRef("pk")))
    return User.objects.filter(~seated, ~challenged, ~entered, is_guest=True, last_seen__lt=before)
