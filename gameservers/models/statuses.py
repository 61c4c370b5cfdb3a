from django.db import models
from django.utils.translation import gettext_lazy as _


class Status(models.TextChoices):
    OPEN = "open", _("Open")
    PLAYING = "playing", _("Playing")
    FINISHED = "finished", _("Finished")
    ABORTED = "aborted", _("Aborted")
    EXPIRED = "expired", _("Expired")


UNDER_WAY = (Status.OPEN, Status.PLAYING)


class UnratedReason(models.TextChoices):
    """Why the result of a session that began as a rated one moves no rating."""

    NEVER_MOVED = "never_moved", _("Someone never moved, so this game moves no rating.")
    UNTRUSTED_SERVER = "untrusted", _("Its server is no longer trusted, so this game is casual.")
    VOIDED = "voided", _("A moderator voided this result, so it moves no rating.")
