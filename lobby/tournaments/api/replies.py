"""The shapes of replies. A tournament's long lists are built in `results`, and described here."""

from typing import Any

import msgspec
from rest_framework import serializers
from rest_framework.renderers import JSONRenderer

from lobby.tournaments.models import Entry, Format, OpenTo, Status, Tournament


class EntrantSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(allow_null=True, help_text="Null for a built-in bot.")
    name = serializers.CharField()


class TableSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    session = serializers.CharField()
    players = serializers.ListField(
        child=serializers.IntegerField(allow_null=True),
        help_text="User ids by seat, with null for a built-in bot.",
    )
    entries = serializers.ListField(child=serializers.IntegerField(), help_text="In seat order.")
    places = serializers.ListField(
        child=serializers.IntegerField(allow_null=True),
        allow_null=True,
        help_text="By entry, once there is a result. 1 is best, and null did not turn up.",
    )
    points = serializers.ListField(
        child=serializers.FloatField(), allow_null=True, help_text="By entry."
    )
    note = serializers.CharField(
        allow_blank=True, help_text="Why the result is not that of a game played to its end."
    )


class RoundSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    tables = TableSerializer(many=True)
    byes = serializers.ListField(
        child=serializers.IntegerField(allow_null=True), help_text="User ids."
    )


class TournamentStandingSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField(help_text="Entries that nothing separates share one.")
    user = EntrantSerializer()
    points = serializers.FloatField()
    buchholz = serializers.FloatField(required=False)
    sonneborn_berger = serializers.FloatField(required=False)
    entry = serializers.IntegerField()
    partner = EntrantSerializer(allow_null=True, help_text="The other player of a pair.")
    withdrawn = serializers.CharField(allow_blank=True, help_text="`left`, `absent` or `removed`.")


class CorrectionSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField(source="pairing.round")
    table = serializers.IntegerField(source="pairing.number")
    before = serializers.ListField(
        child=serializers.IntegerField(allow_null=True),
        allow_null=True,
        help_text="The table's `places`, if it had any.",
    )
    after = serializers.ListField(child=serializers.IntegerField(allow_null=True))
    reason = serializers.CharField()
    author = serializers.IntegerField(source="author_id", allow_null=True)
    created_at = serializers.DateTimeField()


class TournamentSummarySerializer(serializers.Serializer[Tournament]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    game = serializers.CharField()
    format = serializers.ChoiceField(Format.values)
    status = serializers.ChoiceField(Status.values)
    organiser = serializers.IntegerField(source="organiser_id", allow_null=True)
    options = serializers.DictField()
    turn_seconds = serializers.IntegerField()
    bank_seconds = serializers.IntegerField()
    slow = serializers.BooleanField(source="is_slow")
    rated = serializers.BooleanField()
    table_size = serializers.IntegerField()
    in_pairs = serializers.BooleanField()
    planned_rounds = serializers.IntegerField(
        allow_null=True, help_text="Null on a ladder, and until the start if the field decides."
    )
    double = serializers.BooleanField()
    all_at_once = serializers.BooleanField()
    break_seconds = serializers.IntegerField()
    open_to = serializers.ChoiceField(OpenTo.values)
    fill_to = serializers.IntegerField()
    bot_level = serializers.CharField()
    starts_at = serializers.DateTimeField(allow_null=True)
    repeats_weekly = serializers.BooleanField()
    time_zone = serializers.CharField()
    takes_entries = serializers.BooleanField()
    next_round_at = serializers.DateTimeField(allow_null=True, help_text="Set during a break.")
    on_hold = serializers.BooleanField(help_text="Whether it waits for its organiser's `start/`.")
    created_at = serializers.DateTimeField()
    started_at = serializers.DateTimeField(allow_null=True)
    ended_at = serializers.DateTimeField(allow_null=True)
    end_reason = serializers.CharField(allow_blank=True, help_text="For programs.")
    end_message = serializers.CharField(
        source="get_end_reason_display", allow_blank=True, help_text="The same for people."
    )


class TournamentSerializer(TournamentSummarySerializer):
    rounds = RoundSerializer(many=True, help_text="Those whose sessions all exist.")
    standings = TournamentStandingSerializer(many=True, help_text="In order.")
    corrections = CorrectionSerializer(many=True)


class EntrySerializer(serializers.Serializer[Any]):
    entry = serializers.IntegerField()
    players = EntrantSerializer(many=True)
    invited = EntrantSerializer(allow_null=True, help_text="A partner who has yet to join.")
    withdrawn = serializers.CharField(
        allow_blank=True, help_text="As in `standings`, or `barred` if removed before the start."
    )

    def to_representation(self, entry: Entry) -> dict[str, Any]:
        return {
            "entry": entry.pk,
            "players": [{"id": each.user_id, "name": each.name} for each in entry.entrants.all()],
            "invited": entry.invited and {"id": entry.invited.pk, "name": entry.invited.name},
            "withdrawn": entry.withdrawn,
        }


class RawJSONRenderer(JSONRenderer):
    """Renders data that holds `msgspec.Raw` parts, which are copied without being parsed."""

    def render(self, data: Any, *args: Any, **kwargs: Any) -> bytes:
        return msgspec.json.encode(data)
