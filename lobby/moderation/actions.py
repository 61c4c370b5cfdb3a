"""What a moderator can do. Each action is stored together with its entry in the log."""

from dataclasses import dataclass
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import last_admin, names, sanctions
from accounts.models import User, name_taken
from accounts.refusal import Refusal
from accounts.sanctions import Kind, Sanction
from gameservers.workers import bus
from lobby.chat import messages
from lobby.chat.models import ChatMessage
from lobby.moderation import log
from lobby.moderation.models import Action, Reason, Report
from lobby.ratings import voiding

ACTION_OF_KIND = {Kind.WARNING: Action.WARN, Kind.MUTE: Action.MUTE, Kind.BAN: Action.BAN}


@dataclass(frozen=True)
class Case:
    """A moderator dealing with a user, who is None if a report has outlived their account."""

    moderator: User
    user: User | None
    report: Report | None = None

    @property
    def obstacle(self) -> str:
        """Why the moderator may not act, or "" if they may."""
        if not self.moderator.has_perm("lobby.moderate"):
            return _("You may look, but not moderate.")
        if not self.moderator.may_manage(self.user):
            return _("Only a superuser can moderate a member of staff.")
        return ""

    @property
    def is_party_to_running_game(self) -> bool:
        """Whether the report is of a running game that the moderator plays in, or is their own.

        The report's typed text would then show them secrets that they have a use for.
        """
        report, own_id = self.report, self.moderator.pk
        if report is None or report.session is None or report.session.has_ended:
            return False
        return report.reporter_id == own_id or report.session.seat_of(own_id) is not None

    @transaction.atomic
    def sanction(self, kind: Kind, reason: str, length: timedelta | None = None) -> Sanction:
        user = self._target()
        if user == self.moderator:
            raise Refusal("yourself", _("You cannot sanction yourself."))
        if not reason:
            raise Refusal.invalid("reason", _("Give a reason. The player will see it."))
        if kind == Kind.BAN and last_admin.is_last_admin(user):
            raise Refusal("last_admin", _("The only admin who can log in cannot be banned."))
        until = timezone.now() + length if length and kind != Kind.WARNING else None
        sanction = sanctions.impose(user, kind, _as_stored(reason), until)
        term = f"{until:%Y-%m-%d %H:%M %Z}" if until else "∞"
        self._record(ACTION_OF_KIND[kind], reason, "" if kind == Kind.WARNING else f"→ {term}")
        return sanction

    @transaction.atomic
    def lift(self, sanction_id: int | None, reason: str = "") -> None:
        sanction = Sanction.objects.filter(user=self._target(), pk=sanction_id or 0).first()
        if sanction is None or not sanctions.lift(sanction):
            raise Refusal("not_in_force", _("That sanction is no longer in force."))
        self._record(Action.LIFT, reason, str(sanction))

    @transaction.atomic
    def hide(self, message_id: int | None, reason: str = "") -> None:
        message = ChatMessage.objects.filter(author=self._target(), pk=message_id or 0).first()
        if message is None:
            raise Refusal("not_found", _("That message is no longer there."), 404)
        if not messages.hide(message) and not self.report:
            raise Refusal("hidden", _("That message is already hidden."))
        self._record(Action.HIDE, reason, message.text)

    @transaction.atomic
    def rename(self, name: str, reason: str = "") -> None:
        """The user is told in a warning, since a member logs in by their name."""
        user = User.objects.get(pk=self._target().pk)
        old_name, user.name = user.name, names.tidy(name)
        try:
            names.validate_name(user.name)
            user.validate_unique()
            user.save(update_fields=["name"])
        except ValidationError as error:
            raise Refusal.invalid("name", *error.messages) from None
        except IntegrityError:
            raise Refusal.invalid("name", *name_taken().messages) from None
        if user.name == old_name:
            raise Refusal.invalid("name", _("The player already has that name."))
        sanctions.impose(user, Kind.WARNING, _as_stored(reason), new_name=user.name)
        self._record(Action.RENAME, reason, f"{old_name} → {user.name}")

    @transaction.atomic
    def void_results(self, reason: str) -> int:
        """Returns how many results that was."""
        user = self._target()
        if user == self.moderator:
            raise Refusal("yourself", _("You cannot void your own results."))
        if not reason:
            raise Refusal.invalid("reason", _("Give a reason, for the log."))
        if not (count := voiding.void_results(user)):
            raise Refusal("no_results", _("This player has no rated results left to void."))
        self._record(Action.VOID, reason, str(count))
        return count

    @transaction.atomic
    def dismiss(self) -> None:
        self._check_rights()
        if self.report is None:
            raise Refusal("not_found", _("There is no report to dismiss."), 404)
        self._record(Action.DISMISS, "")

    def _check_rights(self) -> None:
        if self.obstacle:
            raise Refusal("forbidden", self.obstacle, 403)

    def _target(self) -> User:
        self._check_rights()
        if self.user is None:
            raise Refusal("not_found", _("That account has been deleted."), 404)
        return self.user

    def _record(self, action: Action, reason: str, detail: str = "") -> None:
        log.record(self.moderator, action, self.user, _as_stored(reason), detail, self.report)
        if self.user:
            # Their open pages then look for a notice.
            bus.publish_on_commit(bus.PLAYERS, str(self.user.pk))
        if self.report:
            Report.objects.open().filter(pk=self.report.pk).update(closed_at=timezone.now())


def _as_stored(reason: str) -> str:
    """Turn a ready-made reason back into English, so that it can be translated for each reader."""
    for ready_made in Reason:
        if reason == str(ready_made.label):
            with translation.override(None):
                return str(ready_made.label)
    return reason
