"""Reports and the log keep copies of names and words, so they outlive what they are about."""

from typing import ClassVar

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gameservers.models import GameSession
from lobby.chat.models import ChatMessage

USER = settings.AUTH_USER_MODEL


class Reason(models.TextChoices):
    ABUSE = "abuse", _("Insults or harassment")
    SPAM = "spam", _("Spam")
    CHEATING = "cheating", _("Cheating")
    STALLING = "stalling", _("Stalling or spoiling games")
    NAME = "name", _("Offensive name")
    OTHER = "other", _("Something else")


class Action(models.TextChoices):
    WARN = "warn", _("Warned")
    MUTE = "mute", _("Muted")
    BAN = "ban", _("Banned")
    LIFT = "lift", _("Lifted a sanction")
    HIDE = "hide", _("Hid a message")
    RENAME = "rename", _("Renamed")
    VOID = "void", _("Voided rated results")
    DISMISS = "dismiss", _("Dismissed a report")
    RESET_LINK = "reset_link", _("Issued a password-reset link")


class ReportQuerySet(models.QuerySet["Report"]):
    def open(self) -> "ReportQuerySet":
        return self.filter(closed_at=None)


class Report(models.Model):
    reporter = models.ForeignKey(USER, models.SET_NULL, "+", null=True, blank=True)
    reporter_name = models.CharField(_("reported by"), max_length=100)
    user = models.ForeignKey(USER, models.SET_NULL, "+", null=True, blank=True)
    user_name = models.CharField(_("player"), max_length=100)
    message = models.ForeignKey(ChatMessage, models.SET_NULL, "+", null=True, blank=True)
    message_text = models.TextField(_("message"), blank=True)
    session = models.ForeignKey(GameSession, models.SET_NULL, "+", null=True, blank=True)
    session_title = models.TextField(_("session"), blank=True)
    # Set for a message in a tournament's chat.
    tournament_name = models.TextField(_("tournament"), blank=True, db_default="", default="")
    # The chat around the message: a list of `chat.as_json`, each with `reported`.
    context = models.JSONField(default=list, blank=True)
    # What was typed as moves at the table. It may hold a running game's secrets, so it is never
    # shown to the reporter. See `typed_text.add_to`.
    typed_text = models.JSONField(default=list, db_default=[], blank=True)
    reason = models.CharField(_("reason"), max_length=10, choices=Reason)
    note = models.TextField(_("note"), blank=True)
    created_at = models.DateTimeField(_("filed"), default=timezone.now)
    closed_at = models.DateTimeField(_("closed"), null=True, blank=True, db_index=True)

    objects: ClassVar = ReportQuerySet.as_manager()

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        permissions = [("moderate", "Can warn, mute, ban, rename and hide messages")]

    def __str__(self) -> str:
        return f"{self.user_name}: {self.get_reason_display()}"

    @property
    def session_description(self) -> str:
        """`session_title` with the game named in the reader's language, not the reporter's."""
        if self.session is None:
            return self.session_title
        return f"{self.session.title}: {self.session_title.rpartition(': ')[2]}"


class LoggedAction(models.Model):
    moderator = models.ForeignKey(USER, models.SET_NULL, "+", null=True, blank=True)
    moderator_name = models.CharField(_("who"), max_length=100)
    action = models.CharField(_("what"), max_length=12, choices=Action)
    user = models.ForeignKey(USER, models.SET_NULL, "+", null=True, blank=True)
    user_name = models.CharField(_("whom"), max_length=100)
    reason = models.TextField(_("why"), blank=True)
    detail = models.TextField(_("detail"), blank=True)
    report = models.ForeignKey(Report, models.SET_NULL, "actions", null=True, blank=True)
    created_at = models.DateTimeField(_("when"), default=timezone.now)

    class Meta:
        verbose_name = _("moderation log entry")
        verbose_name_plural = _("moderation log")

    def __str__(self) -> str:
        return f"{self.moderator_name}: {self.get_action_display()} ({self.user_name})"

    @property
    def explanation(self) -> str:
        """The reason, in the reader's language if it is a ready-made one."""
        return gettext(self.reason)
