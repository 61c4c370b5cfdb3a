"""The shapes of a record and a replay in the API."""

from typing import Any

from rest_framework import serializers

from gameservers.models import Status
from lobby.tables.serializers import OutcomeSerializer, SeatSerializer


class RecordedStepSerializer(serializers.Serializer[Any]):
    seat = serializers.IntegerField(allow_null=True)
    move = serializers.JSONField(allow_null=True)
    cause = serializers.CharField(help_text="`move`, `timeout`, `forfeit`, `agreement` or `undo`.")
    stand_in = serializers.BooleanField(required=False, help_text="A bot held the seat.")
    at = serializers.FloatField(required=False, help_text="Seconds since 1970.")
    further_moves = serializers.ListField(required=False, help_text="The rest of a time-out.")


class DrawSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(["roll", "shuffle", "pick"])
    k = serializers.IntegerField(help_text="The number of its first draw.")
    inputs = serializers.JSONField()
    result = serializers.JSONField()


class RecordSerializer(serializers.Serializer[Any]):
    format = serializers.IntegerField()
    id = serializers.CharField()
    game = serializers.CharField()
    version = serializers.IntegerField(help_text="Of the game's rules; 0 if play never began.")
    options = serializers.DictField()
    turn_seconds = serializers.IntegerField()
    bank_seconds = serializers.IntegerField(required=False, help_text="If the game had banks.")
    built_in = serializers.BooleanField(
        required=False, help_text="For a slug that may mean two games: whether it is Parlour's own."
    )
    seats = SeatSerializer(many=True)
    loadouts = serializers.ListField(child=serializers.CharField(allow_null=True))
    server_seed = serializers.CharField(help_text="In hex.")
    commitment = serializers.CharField()
    seeds = serializers.ListField(child=serializers.CharField(allow_blank=True))
    steps = RecordedStepSerializer(many=True)
    draws = DrawSerializer(many=True)
    status = serializers.ChoiceField(Status.values)
    outcome = OutcomeSerializer(allow_null=True)


class ReplayPlayerSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    bot = serializers.CharField(allow_null=True)
    bot_account = serializers.BooleanField()


class ReplayFrameSerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField()
    seat = serializers.IntegerField(allow_null=True, help_text="Whose step it was.")
    view = serializers.JSONField()
    events = serializers.ListField(child=serializers.DictField())
    outcome = serializers.DictField(allow_null=True, help_text="Null before the last frame.")
    stand_in = serializers.BooleanField(
        required=False, help_text="Present, and true, if a bot took the step for an absent player."
    )


class ReplaySerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    game = serializers.CharField()
    options = serializers.DictField()
    status = serializers.CharField()
    end_reason = serializers.CharField(allow_blank=True)
    seats = ReplayPlayerSerializer(many=True)
    teams = serializers.ListField(child=serializers.IntegerField(), allow_null=True)
    seat = serializers.IntegerField(allow_null=True, help_text="Whose side this is.")
    has_secrets = serializers.BooleanField(help_text="Whether the sides differ.")
    frames = ReplayFrameSerializer(many=True)
