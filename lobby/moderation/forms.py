"""The one form behind every button on a report's card and a player's page."""

from datetime import timedelta
from typing import NamedTuple

from django import forms
from django.db import transaction
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.actions import is_repeat
from accounts.refusal import Refusal
from accounts.sanctions import MAX_REASON_LENGTH, Kind
from lobby.chat import messages
from lobby.chat.models import ChatMessage
from lobby.moderation.actions import Case
from lobby.moderation.models import Report
from lobby.ratings import voiding

HOURS = (
    (1, _("1 hour")),
    (24, _("1 day")),
    (24 * 7, _("1 week")),
    (24 * 30, _("30 days")),
    (0, _("For good")),
)
ACTIONS = (*Kind.values, "hide", "rename", "lift", "void", "dismiss")
MAX_ID = 2**63 - 1


class Question(NamedTuple):
    title: str
    consequence: str
    listed: list[str]


class ActionForm(forms.Form):
    deed = forms.ChoiceField(choices=[(deed, deed) for deed in ACTIONS])
    reason = forms.CharField(max_length=MAX_REASON_LENGTH, required=False)
    hours = forms.TypedChoiceField(choices=HOURS, coerce=int, required=False, empty_value=None)
    name = forms.CharField(max_length=100, required=False)
    message = forms.IntegerField(min_value=1, max_value=MAX_ID, required=False)
    sanction = forms.IntegerField(min_value=1, max_value=MAX_ID, required=False)
    also_hide = forms.BooleanField(required=False)
    was_open = forms.BooleanField(required=False)
    submission = forms.CharField(max_length=100, required=False)

    def question(self, case: Case) -> Question | None:
        """Return a question to confirm, if the action is irreversible and would not be refused."""
        if not (self.is_valid() and case.user):
            return None
        asked, named = self.cleaned_data, {"name": case.user.name}
        deed = asked["deed"]
        if deed != "hide" and not messages.one_line(asked["reason"]):
            return None
        if deed == "void" and (count := voiding.counted_results(case.user).count()):
            consequence = ngettext(
                "%(count)d rated game will no longer count. Everyone who played it gets back the"
                " points that they lost in it, and gives back those that they won.",
                "%(count)d rated games will no longer count. Everyone who played them gets back"
                " the points that they lost in them, and gives back those that they won.",
                count,
            )
            title = gettext("Void the rated results of %(name)s?") % named
            return Question(title, consequence % {"count": count}, [])
        hides = deed == "hide" or (deed in Kind.values and asked["also_hide"])
        said = ChatMessage.objects.filter(author=case.user, pk=asked["message"] or 0)
        texts = [message.text for message in said] if hides else []
        hiding = gettext("The message below is hidden from everyone.") if texts else ""
        if deed == Kind.BAN:
            forfeiting = gettext("A ban can be lifted, but it forfeits the player’s games at once.")
            title = gettext("Ban %(name)s?") % named
            return Question(title, f"{forfeiting} {hiding}".strip(), texts)
        return Question(gettext("Hide this message?"), hiding, texts) if texts else None

    @transaction.atomic
    def carry_out(self, case: Case) -> str:
        """Carry out the action and return a message for the moderator.

        A `Refusal` changes nothing.
        """
        if not self.is_valid():
            raise Refusal("invalid", " ".join(" ".join(map(str, e)) for e in self.errors.values()))
        asked = self.cleaned_data
        reason = messages.one_line(asked["reason"])
        if case.report and asked["was_open"]:
            still_open = Report.objects.open().select_for_update().filter(pk=case.report.pk)
            if not still_open.first():
                raise Refusal("closed", gettext("That report has already been dealt with."))
        # The key includes the action, because the Back button may bring back a form that is then
        # used for another.
        if asked["submission"] and is_repeat(f"{asked['submission']} {asked['deed']}"):
            repeated = gettext("That form had already been sent, and counts only once.")
            raise Refusal("repeated", repeated)
        match asked["deed"]:
            case "dismiss":
                case.dismiss()
                return gettext("The report was dismissed.")
            case "hide":
                case.hide(asked["message"], reason)
                return gettext("The message is hidden.")
            case "lift":
                case.lift(asked["sanction"], reason)
                return gettext("The sanction was lifted.")
            case "void":
                count = case.void_results(reason)
                return ngettext(
                    "%(count)d result was voided. The ratings follow in a moment.",
                    "%(count)d results were voided. The ratings follow in a moment.",
                    count,
                ) % {"count": count}
            case "rename":
                case.rename(asked["name"], reason)
                return gettext("The player was renamed, and will be told.")
        kind, hours = Kind(asked["deed"]), asked["hours"]
        if hours is None and kind != Kind.WARNING:
            raise Refusal.invalid("hours", gettext("Choose for how long."))
        sanction = case.sanction(kind, reason, timedelta(hours=hours) if hours else None)
        if asked["also_hide"]:
            case.hide(asked["message"], reason)
        told = {"name": sanction.user.name, "message": sanction.message}
        return gettext("Done. %(name)s is told: “%(message)s”") % told
