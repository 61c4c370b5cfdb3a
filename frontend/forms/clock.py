"""The fields for a game's clock: a few named paces, and the details for those who want them."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from frontend import wording
from frontend.wording import DAY, HOUR
from gameservers.models import MAX_LIVE_TURN_SECONDS, Feature, GameServer
from gameservers.offers import Offer
from lobby.tables import terms

LIVE = "live"
SLOW_PACES = {"day": DAY, "three_days": 3 * DAY}
TURN_SECONDS = (15, 30, 60, 120, 300, 900, HOUR, 12 * HOUR, *(n * DAY for n in (1, 2, 3, 7, 14)))
BANK_SECONDS = (60, 300, 900, HOUR, *(n * DAY for n in (1, 3, 7, 14)))


class ClockForm(forms.Form):
    """A turn clock that is chosen among the details takes the place of the pace."""

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        games: Iterable[Offer],
        server: GameServer | None = None,
    ) -> None:
        super().__init__(data, label_suffix="")
        turns = sorted({*TURN_SECONDS, *(game.turn_seconds for game in games)})
        if terms.supports(server, Feature.SLOW_GAMES):
            self.fields["pace"] = forms.ChoiceField(
                label=_("Pace"),
                choices=[
                    (LIVE, _("Live")),
                    ("day", _("A move a day")),
                    ("three_days", _("A move in three days")),
                ],
                help_text=_("In a slow game, nobody needs to be online at the same time."),
                initial=LIVE,
                required=False,
                widget=forms.RadioSelect,
            )
        else:
            turns = [seconds for seconds in turns if seconds <= MAX_LIVE_TURN_SECONDS]
        self.fields["turn_seconds"] = _seconds_field(_("Turn clock"), _("As usual"), turns)
        if terms.supports(server, Feature.BANKS):
            bank = _seconds_field(_("Time bank"), _("No bank"), BANK_SECONDS)
            bank.help_text = _("Each player’s reserve for the game, used when a turn runs out.")
            self.fields["bank_seconds"] = bank

    def details(self) -> list[forms.BoundField]:
        return [field for field in self if field.name != "pace"]

    def has_details(self) -> bool:
        return any(field.value() for field in self.details())

    def settings(self, game: Offer) -> dict[str, Any]:
        """Return the clock's arguments for `create_session`, or for sending a challenge."""
        data = self.cleaned_data
        paces = {LIVE: terms.live_turn_seconds(game), **SLOW_PACES}
        return {
            "turn_seconds": data["turn_seconds"] or paces.get(data.get("pace", "")),
            "bank_seconds": data.get("bank_seconds"),
        }


def _seconds_field(label: str, unset: str, choices: Iterable[int]) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        coerce=int,
        choices=[("", unset), *((seconds, wording.duration(seconds)) for seconds in choices)],
        empty_value=None,
        required=False,
    )
