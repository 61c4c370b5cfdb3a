"""The one form behind every button on a report's card and a player's page."""

from datetime import timedelta

from django import forms
from django.db import transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.sanctions import REASON_LENGTH, Kind
from gameservers.refusal import Refusal
from lobby import chat
from lobby.moderation.actions import Case
from lobby.moderation.models import Report

HOURS = (
    (1, _("1 hour")),
    (24, _("1 day")),
    (24 * 7, _("1 week")),
    (24 * 30, _("30 days")),
    (0, _("For good")),
)
DEEDS = (*Kind.values, "hide", "rename", "lift", "dismiss")
LARGEST_ID = 2**63 - 1


class ActionForm(forms.Form):
    deed = forms.ChoiceField(choices=[(deed, deed) for deed in DEEDS])
    reason = forms.CharField(max_length=REASON_LENGTH, required=False)
    hours = forms.TypedChoiceField(choices=HOURS, coerce=int, required=False, empty_value=None)
    name = forms.CharField(max_length=100, required=False)
    message = forms.IntegerField(min_value=1, max_value=LARGEST_ID, required=False)
    sanction = forms.IntegerField(min_value=1, max_value=LARGEST_ID, required=False)
    also_hide = forms.BooleanField(required=False)
    was_open = forms.BooleanField(required=False)

    @transaction.atomic
    def carry_out(self, case: Case) -> str:
        """Do all of it or, raising `Refusal`, none. Returns what to tell the moderator."""
        if not self.is_valid():
            raise Refusal("invalid", " ".join(" ".join(map(str, e)) for e in self.errors.values()))
        asked = self.cleaned_data
        reason = chat.one_line(asked["reason"])
        if case.report and asked["was_open"]:
            still_open = Report.objects.open().select_for_update().filter(pk=case.report.pk)
            if not still_open.first():
                raise Refusal("closed", gettext("That report has already been dealt with."))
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
