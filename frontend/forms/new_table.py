"""The form for a new table, made from a game's options schema."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from frontend import wording
from gameservers.offers import Offer
from gameservers.registry.option_schemas import MAX_TEXT

OPTION_PREFIX = "option_"
NUMBER_FIELDS = {"integer": forms.IntegerField, "number": forms.FloatField}


class OptionsForm(forms.Form):
    """A form that has a field for each of a game's options."""

    def add_options(self, game: Offer) -> None:
        for name, schema in game.options_schema.get("properties", {}).items():
            self.fields[OPTION_PREFIX + name] = option_field(name, schema)
        for name, value in options_for_viewer(game).items():
            self.fields[OPTION_PREFIX + name].initial = value

    def option_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(OPTION_PREFIX)]

    def chosen_options(self) -> dict[str, Any]:
        return {
            field.name.removeprefix(OPTION_PREFIX): self.cleaned_data[field.name]
            for field in self.option_fields()
            if not field.field.disabled
        }


class TableForm(OptionsForm):
    def __init__(
        self, game: Offer, data: Mapping[str, Any] | None = None, why_not_rated: str = ""
    ) -> None:
        super().__init__(data, label_suffix="")
        self.why_not_rated = why_not_rated
        early_start = _("You can start as soon as %(count)d have sat down.")
        early_start %= {"count": game.min_seats}
        self.fields["seats"] = forms.TypedChoiceField(
            label=pgettext("how many", "Players"),
            coerce=int,
            choices=[(count, count) for count in range(game.min_seats, game.max_seats + 1)],
            # Without bots, the host plays with whoever comes, and cannot know how many will.
            initial=game.min_seats if game.has_bots else game.max_seats,
            help_text=early_start if game.max_seats > game.min_seats > 1 else "",
            widget=forms.RadioSelect if game.max_seats > game.min_seats else forms.HiddenInput,
        )
        self.fields["visibility"] = forms.ChoiceField(
            label=_("Who can join"),
            choices=[("private", _("Private")), ("public", _("Public"))],
            help_text=_("A private table needs its link. A public one is listed in the lobby."),
            initial="private",
            widget=forms.RadioSelect,
        )
        self.fields["rated"] = forms.BooleanField(
            label=_("Rated game"),
            help_text=why_not_rated or _("It moves your rating. For members only, without bots."),
            required=False,
            # Only the control is disabled: a disabled field would quietly make the game casual.
            widget=forms.CheckboxInput({"disabled": bool(why_not_rated)}),
        )
        self.add_options(game)
        for name, value in game.fixed.items():
            schema = game.options_schema.get("properties", {}).get(name, {})
            self.fields[OPTION_PREFIX + name] = forms.CharField(
                label=wording.option_label(name, schema),
                initial=wording.option_value(value, schema),
                help_text=_("This server has fixed it."),
                disabled=True,
                required=False,
            )

    def clean_rated(self) -> bool:
        if self.cleaned_data["rated"] and self.why_not_rated:
            raise forms.ValidationError(_("This table cannot be rated."))
        return bool(self.cleaned_data["rated"])

    def table_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field not in self.option_fields()]

    def settings(self) -> dict[str, Any]:
        """The arguments for `create_session`, other than the clock's."""
        data = self.cleaned_data
        return {
            "seats": data["seats"],
            "public": data["visibility"] == "public",
            "rated": data["rated"],
            "options": self.chosen_options(),
        }


def options_for_viewer(game: Offer) -> dict[str, str]:
    """An option for a language starts at the viewer's, unless the site has given it a default."""
    site_defaults = settings.PARLOUR_GAME_DEFAULTS.get(game.slug, {}).get("options", {})
    language = get_language() or ""
    return {
        name: language
        for name, schema in game.options_schema.get("properties", {}).items()
        if wording.is_language(schema)
        and language in schema.get("enum", ())
        and name not in site_defaults
    }


def option_field(name: str, schema: dict[str, Any]) -> forms.Field:
    """The field for an enum, a boolean, a number or a text, which is all that an option can be."""
    common: dict[str, Any] = {
        "label": wording.option_label(name, schema),
        "help_text": _(schema["description"]) if schema.get("description") else "",
        "initial": schema.get("default"),
    }
    if "enum" in schema:
        values = {str(value): value for value in schema["enum"]}
        return forms.TypedChoiceField(
            choices=[(text, wording.option_value(value, schema)) for text, value in values.items()],
            coerce=values.__getitem__,
            widget=forms.RadioSelect,
            **common,
        )
    if schema.get("type") == "boolean":
        return forms.BooleanField(required=False, **common)
    if schema.get("type") in NUMBER_FIELDS:
        return NUMBER_FIELDS[schema["type"]](
            min_value=schema.get("minimum"),
            max_value=schema.get("maximum"),
            step_size=schema.get("multipleOf"),
            **common,
        )
    return forms.CharField(
        required=bool(schema.get("minLength")),
        min_length=schema.get("minLength"),
        max_length=schema.get("maxLength", MAX_TEXT),
        strip=False,
        **common,
    )
