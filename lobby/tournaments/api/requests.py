"""The shapes of requests. `lobby.tournaments.terms` checks what the values mean."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from games.engine import BOT_LEVELS
from lobby.tables.serializers import GameTermsSerializer, LoadoutSerializer
from lobby.tournaments import terms
from lobby.tournaments.models import MAX_NAME_LENGTH, Correction, Format, OpenTo, Status


class TournamentFilterSerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(Status.values, required=False)
    game = serializers.CharField(required=False, help_text="A game's slug.")
    mine = serializers.BooleanField(
        default=False, help_text="Those that you organise or have entered."
    )


class NameAndTimeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    starts_at = serializers.DateTimeField(
        required=False, allow_null=True, help_text="Without it, it starts when its organiser says."
    )
    repeats_weekly = serializers.BooleanField(required=False)
    time_zone = serializers.CharField(
        required=False, allow_null=True, help_text="In which a weekly event keeps its hour."
    )


class NewTournamentSerializer(NameAndTimeSerializer, GameTermsSerializer):
    format = serializers.ChoiceField(Format.values)
    rated = serializers.BooleanField(default=False, help_text="Only members may then enter.")
    table_size = serializers.IntegerField(
        required=False, allow_null=True, help_text="In seats. By default the game's usual number."
    )
    rounds = serializers.IntegerField(
        required=False,
        allow_null=True,
        help_text=f"For a Swiss, up to {terms.MAX_ROUNDS}. By default the field's size decides.",
    )
    double = serializers.BooleanField(
        default=False, help_text="For a round robin: everyone meets twice."
    )
    all_at_once = serializers.BooleanField(
        required=False,
        allow_null=True,
        help_text="For a round robin of slow games, where it is the default.",
    )
    break_seconds = serializers.IntegerField(
        required=False,
        allow_null=True,
        help_text=f"Between rounds. By default {terms.USUAL_BREAK_SECONDS}, or 0 for slow games.",
    )
    open_to = serializers.ChoiceField(OpenTo.values, required=False)
    fill_to = serializers.IntegerField(
        required=False,
        allow_null=True,
        help_text=f"Built-in bots fill the field to this many entries, {terms.MAX_FILL} at most.",
    )
    bot_level = serializers.ChoiceField(BOT_LEVELS, default="medium")


class TournamentChangeSerializer(NameAndTimeSerializer):
    name = serializers.CharField(required=False, max_length=MAX_NAME_LENGTH)

    def to_internal_value(self, data: Any) -> Any:
        changes = super().to_internal_value(data)
        fixed = NewTournamentSerializer().fields.keys() - self.fields.keys()
        if asked := sorted(fixed & data.keys()):
            message = _("This cannot be changed. Set up another tournament instead.")
            raise serializers.ValidationError({name: [message] for name in asked})
        return changes


class NewEntrySerializer(LoadoutSerializer):
    partner = serializers.CharField(
        required=False,
        allow_null=True,
        allow_blank=True,
        help_text="In a game for pairs, the name of your partner, who must then join too.",
    )


class EntryChoiceSerializer(serializers.Serializer[Any]):
    entry = serializers.IntegerField(help_text="As in `standings` or `entries/`.")


class NewCorrectionSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField(help_text="0 on a ladder.")
    table = serializers.IntegerField(help_text="The table's `number`.")
    places = serializers.ListField(
        child=serializers.IntegerField(allow_null=True),
        help_text="For each of the table's `entries`. 1 is best, and null did not turn up.",
    )
    reason = serializers.CharField(
        max_length=Correction.MAX_REASON_LENGTH, help_text="Everyone sees it."
    )
