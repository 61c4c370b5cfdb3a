from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Event(models.TextChoices):
    """What a channel can announce. Each has an entry in `wording.TOPICS`.

    A message lists its events in this order, so what a reader can act on comes first.
    """

    TOURNAMENT = "tournament", _("A tournament is set up, or starts soon")
    TABLE_WAITING = "table_waiting", _("A public table waits for players")
    TOURNAMENT_RESULT = "tournament_result", _("The winner of a tournament")
    RESULT = "result", _("The result of a public game between people")


class Failure(models.TextChoices):
    """Why a message did not arrive. A service's own words may quote the address."""

    UNREACHABLE = "unreachable", _("The service could not be reached, or did not answer in time.")
    REFUSED = "refused", _("The service refused the address. It may be mistyped or withdrawn.")
    TOO_OFTEN = "too_often", _("The service asks for fewer messages.")
    BROKEN = "broken", _("The service has a fault of its own.")
    OTHER = "other", _("The service did not take the message. Check the address.")


def default_events() -> list[str]:
    return [Event.TOURNAMENT.value, Event.TABLE_WAITING.value]


class ChatChannel(models.Model):
    """A place in a chat service to which announcements go."""

    name = models.CharField(
        _("name"), max_length=60, help_text=_("Only admins see it. For example: Our Discord.")
    )
    # Whoever knows this can post to the chat.
    address = models.CharField(_("address"), max_length=2000)
    events = models.JSONField(_("what to announce"), default=default_events, blank=True)
    language = models.CharField(
        _("language of the messages"), max_length=10, default=settings.LANGUAGE_CODE
    )
    worked_at = models.DateTimeField(_("last worked"), null=True, editable=False)
    # These two describe the last attempt, and are empty if it worked.
    failure = models.CharField(max_length=20, choices=Failure, blank=True, editable=False)
    failure_status = models.PositiveSmallIntegerField(null=True, editable=False)
    # The worker that moves this forward is the one that sends.
    next_attempt_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("chat for announcements")
        verbose_name_plural = _("chats for announcements")

    def __str__(self) -> str:
        return self.name


class Announcement(models.Model):
    """An event that a channel has yet to hear of. Its text is written when it is sent."""

    # With a constraint, deleting a channel could fail the commit that stores everyone's moves.
    channel = models.ForeignKey(ChatChannel, models.CASCADE, related_name="+", db_constraint=False)
    event = models.CharField(max_length=20)
    # The primary key of what the event is about, such as a session.
    subject = models.CharField(max_length=32)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("waiting announcement")
        verbose_name_plural = _("waiting announcements")

    def __str__(self) -> str:
        return f"{self.event} {self.subject}"
