"""Finding a user's notifications."""

from django.db.models import Q, QuerySet

from lobby.blocks import blocking
from lobby.notifications.models import Channel, Notification, Preferences, TournamentNews


def with_subjects() -> QuerySet[Notification]:
    """Return notifications, oldest first, with all that it takes to describe them."""
    found = Notification.objects.select_related(
        "user", "sender", "challenge", "session", "tournament"
    )
    found = found.defer("session__snapshot", "session__server_seed")
    return found.prefetch_related("session__seats").order_by("id")


def notifications_of(user_id: int) -> QuerySet[Notification]:
    passes_blocks = Q(session__tournament_id__isnull=False) | Q(subject=TournamentNews.CHALLENGED)
    is_blocked = Q(sender__in=blocking.blocked_by(user_id))
    return with_subjects().filter(passes_blocks | ~is_blocked, user=user_id)


def on_bell(user_id: int) -> QuerySet[Notification]:
    """Return those of the kinds that the user wants to see on the site."""
    kinds = Preferences.of(user_id).kinds_for(Channel.SITE)
    return notifications_of(user_id).filter(kind__in=kinds)


def unread_count(user_id: int) -> int:
    return on_bell(user_id).filter(read_at=None).count()
