"""The forms with which an organiser sets up a tournament and changes it."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from frontend import wording
from frontend.forms.new_table import OPTION_PREFIX, OptionsForm
from frontend.wording import DAY, HOUR
from gameservers.offers import Offer
from lobby.tournaments import terms
from lobby.tournaments.forms import OrganisersForm
from lobby.tournaments.models import MAX_NAME_LENGTH, Format, OpenTo

BREAK_SECONDS = (10, 30, 60, 120, 300, 600, 1800, HOUR, DAY, 7 * DAY)
MAIN_FIELDS = ("name", "format", "table_size", "starts_at", "repeats_weekly")


class NameForm(OrganisersForm):
    name = forms.CharField(
        label=pgettext_lazy("of a tournament", "Name"), max_length=MAX_NAME_LENGTH
    )


class NameAndTimeForm(NameForm):
    starts_at = forms.DateTimeField(
        label=gettext_lazy("Starting time"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
    )
    repeats_weekly = forms.BooleanField(label=gettext_lazy("Repeat every week"), required=False)

    def __init__(self, data: Mapping[str, Any] | None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        advice = _("In the time zone %(zone)s. Leave it empty to start when you say.")
        self.fields["starts_at"].help_text = advice % {"zone": timezone.get_current_timezone_name()}


class TournamentForm(NameAndTimeForm, OptionsForm):
    """It offers only the formats and the sizes of table that suit the game."""

    def __init__(self, game: Offer, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        sizes = {each: terms.table_sizes(game, each) for each in Format}
        self.fields["format"] = forms.ChoiceField(
            label=_("Format"),
            choices=[(each.value, each.label) for each in Format if sizes[each]],
            initial=Format.SWISS,
            widget=forms.RadioSelect,
        )
        self._add_table_size(game, sizes[Format.SWISS])
        self._add_rounds()
        self._add_who_may_enter(game)
        self.add_options(game)

    def details(self) -> list[forms.BoundField]:
        shown_elsewhere = {*MAIN_FIELDS, *(field.name for field in self.option_fields())}
        return [field for field in self if field.name not in shown_elsewhere]

    def has_errors_in_details(self) -> bool:
        return any(field.errors for field in self if field.name not in MAIN_FIELDS)

    def settings(self) -> dict[str, Any]:
        """The arguments for `organising.create`, other than the game and the clock's."""
        entered = self.cleaned_data.items()
        data = {name: value for name, value in entered if not name.startswith(OPTION_PREFIX)}
        data["options"] = self.chosen_options()
        data["all_at_once"] = False if data.pop("round_by_round") else None
        # The page hides this box for a ladder, so a tick that is left in it was not meant.
        data["repeats_weekly"] &= data["format"] != Format.LADDER
        return data

    def _add_table_size(self, game: Offer, sizes: Sequence[int]) -> None:
        self.fields["table_size"] = forms.TypedChoiceField(
            label=_("Players at a table"),
            coerce=int,
            choices=[(size, size) for size in sizes],
            initial=game.usual_seats if game.usual_seats in sizes else sizes[0],
            widget=forms.RadioSelect if len(sizes) > 1 else forms.HiddenInput,
        )

    def _add_rounds(self) -> None:
        self.fields["rounds"] = forms.IntegerField(
            label=_("Rounds in the tournament"),
            help_text=_("Leave it empty to let the number of players decide."),
            min_value=1,
            max_value=terms.MAX_ROUNDS,
            required=False,
        )
        self.fields["double"] = forms.BooleanField(label=_("Everyone meets twice"), required=False)
        self.fields["round_by_round"] = forms.BooleanField(
            label=_("Play slow games one round at a time"),
            help_text=_("Otherwise all the slow games of a league begin at once."),
            required=False,
        )
        breaks = [(seconds, wording.duration(seconds)) for seconds in BREAK_SECONDS]
        self.fields["break_seconds"] = forms.TypedChoiceField(
            label=_("Break between rounds"),
            coerce=int,
            choices=[("", _("As usual")), (0, _("No break")), *breaks],
            empty_value=None,
            required=False,
        )

    def _add_who_may_enter(self, game: Offer) -> None:
        self.fields["rated"] = forms.BooleanField(
            label=_("Rated games"),
            help_text=_("They move ratings, so only members can enter."),
            required=False,
        )
        self.fields["open_to"] = forms.ChoiceField(
            label=_("Who can enter"), choices=OpenTo.choices, initial=OpenTo.BOTH
        )
        if game.has_bots:
            self.fields["fill_to"] = forms.IntegerField(
                label=_("Fill with built-in bots up to"),
                help_text=_("At the start, bots join until there are this many entries."),
                min_value=0,
                max_value=terms.MAX_FILL,
                required=False,
            )
            self.fields["bot_level"] = forms.ChoiceField(
                label=_("Level of the bots"),
                choices=wording.BOT_LEVELS.items(),
                initial="medium",
                widget=forms.RadioSelect,
            )
