"""Finding a user's notifications."""

from django.db.models import QuerySet

from lobby.blocks import blocking
from lobby.notifications.models import Channel, Notification, Preferences


def with_subjects() -> QuerySet[Notification]:
    """Return notifications, oldest first, with all that it takes to describe them."""
    found = Notification.objects.select_related("user", "sender", "challenge", "session")
    found = found.defer("session__snapshot", "session__server_seed")
    return found.prefetch_related("session__seats").order_by("id")


def notifications_of(user_id: int) -> QuerySet[Notification]:
    return with_subjects().filter(user=user_id).exclude(sender__in=blocking.blocked_by(user_id))


def on_bell(user_id: int) -> QuerySet[Notification]:
    """Return those of the kinds that the user wants to see on the site."""
    kinds = Preferences.of(user_id).kinds_for(Channel.SITE)
    return notifications_of(user_id).filter(kind__in=kinds)


def unread_count(user_id: int) -> int:
    return on_bell(user_id).filter(read_at=None).count()
