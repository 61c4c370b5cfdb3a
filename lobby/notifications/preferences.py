"""Changes to a user's notification settings, from the page, the API or an open page's socket."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.refusal import Refusal
from gameservers.jobs import queue
from gameservers.workers import bus
from lobby.notifications import inbox, mail, push
from lobby.notifications.models import Channel, Preferences


@transaction.atomic
def change(user_id: int, **changes: Any) -> Preferences:
    """Set the kinds for the channels that are named, and any other fields that are named."""
    preferences = Preferences.objects.select_for_update().get_or_create(user_id=user_id)[0]
    for name, value in changes.items():
        if name in Channel.values:
            preferences.choose(name, value)
        else:
            setattr(preferences, name, value)
    if (preferences.quiet_from is None) != (preferences.quiet_until is None):
        message = _("Give both the start and the end of the quiet hours, or neither.")
        raise Refusal.invalid("quiet_until", message)
    preferences.save()
    # What waits for the end of the quiet hours may now be due.
    queue.retry(push.jobs_for(user_id) | mail.jobs_for(user_id))
    # The count on the bell depends on the kinds.
    bus.publish_on_commit(inbox.topic_of(user_id), "")
    return preferences


def follow_browser(user_id: int, language: str, time_zone: str) -> None:
    stored = Preferences.of(user_id)
    if (stored.language, stored.time_zone) != (language, time_zone):
        change(user_id, language=language, time_zone=time_zone)
