"""The shapes of the registry's requests and replies."""

from typing import Any

import msgspec
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field, extend_schema_serializer
from rest_framework import serializers

from gameservers.models import UNDER_WAY, GameServer, Status
from gameservers.offers import offers
from gameservers.registry import listings

MAX_COUNT = 1_000_000_000
MAX_SESSIONS = 20_000
MAX_FEATURES = 50
DEFAULT_CAPACITY = 100


class NewServerKeySerializer(serializers.Serializer[Any]):
    name = serializers.CharField()


class ServerKeySerializer(serializers.Serializer[Any]):
    id = serializers.CharField(help_text="The server's.")
    key = serializers.CharField(help_text="Shown this once.")


class OfferSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    options = serializers.DictField(required=False, help_text="Those that the server fixes.")
    title = serializers.CharField(required=False, help_text="Needed if the lobby lacks the game.")
    seats = serializers.JSONField(
        required=False, help_text="Likewise: `{min, max}`, or else a number or `[min, max]`."
    )
    options_schema = serializers.DictField(required=False, help_text="A plain JSON Schema.")
    layout = serializers.DictField(required=False, help_text="The table. It is not listed.")
    sides = serializers.JSONField(
        required=False,
        help_text="Who plays with whom: `{teams, when}`, or a list to be tried in order.",
    )
    bots = serializers.BooleanField(required=False, help_text="False if only people can play.")


@extend_schema_field(OfferSerializer(many=True))
class GamesField(serializers.JSONField):
    """Leaves the value as it came, for `listings` to check."""


def _built_in_games_field() -> GamesField:
    help_text = "Goes with `games`: Parlour's own, each left out where the lobby does not play it."
    return GamesField(required=False, help_text=help_text)


def _features_field() -> serializers.ListField:
    return serializers.ListField(
        child=serializers.CharField(),
        max_length=MAX_FEATURES,
        required=False,
        help_text="What the server supports, of `slow_games` and `banks`.",
    )


class AnnouncementSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(required=False, help_text="By default, the key's.")
    url = serializers.CharField(help_text="Where players' browsers reach the server.")
    capacity = serializers.IntegerField(
        min_value=0, max_value=MAX_COUNT, default=DEFAULT_CAPACITY, help_text="In players."
    )
    games = GamesField()
    built_in_games = _built_in_games_field()
    features = _features_field()


class HeartbeatSerializer(serializers.Serializer[Any]):
    players = serializers.IntegerField(min_value=0, max_value=MAX_COUNT, required=False)
    sessions = serializers.ListField(
        child=serializers.CharField(max_length=100),
        max_length=MAX_SESSIONS,
        required=False,
        allow_null=True,
    )
    name = serializers.CharField(required=False)
    url = serializers.CharField(required=False)
    capacity = serializers.IntegerField(min_value=0, max_value=MAX_COUNT, required=False)
    games = GamesField(required=False)
    built_in_games = _built_in_games_field()
    features = _features_field()


class StandingSerializer(serializers.Serializer[Any]):
    listed = serializers.BooleanField(help_text="Whether players can choose the server.")
    message = serializers.CharField(allow_blank=True, help_text="If not, why.")


class RegisteredSerializer(StandingSerializer):
    id = serializers.CharField()
    heartbeat_seconds = serializers.IntegerField()


class OrdersSerializer(StandingSerializer):
    banned = serializers.ListField(child=serializers.IntegerField(), help_text="Users' ids.")
    muted = serializers.ListField(child=serializers.IntegerField(), help_text="Users' ids.")
    revoked = serializers.ListField(child=serializers.CharField(), help_text="Tickets' `sid`s.")
    end = serializers.ListField(child=serializers.CharField(), help_text="Sessions' ids.")


class ReportedOutcomeSerializer(serializers.Serializer[Any]):
    ranks = serializers.ListField(child=serializers.IntegerField(), max_length=listings.MAX_SEATS)
    reason = serializers.CharField(allow_blank=True, allow_null=True, default="")
    results = serializers.JSONField(
        allow_null=True, default=None, help_text="`won`, `drawn` or `lost` by seat."
    )


class ResultSerializer(serializers.Serializer[Any]):
    session = serializers.CharField(max_length=100)
    status = serializers.CharField(help_text="`finished`, `aborted` or `expired`.")
    outcome = ReportedOutcomeSerializer(allow_null=True, default=None)
    reason = serializers.CharField(
        allow_blank=True, allow_null=True, default="", help_text="Why there is no outcome."
    )
    record = serializers.JSONField(allow_null=True, required=False, help_text="With its replay.")

    def validate_status(self, status: str) -> str:
        if status not in Status.values or status in UNDER_WAY:
            raise serializers.ValidationError(_("Give one of: finished, aborted, expired."))
        return status


class ReceiptSerializer(serializers.Serializer[Any]):
    warning = serializers.CharField(allow_blank=True, help_text="What of the record was not kept.")


class ServerSerializer(serializers.Serializer[GameServer]):
    id = serializers.CharField()
    name = serializers.CharField()
    owner = serializers.CharField(source="owner.name")
    url = serializers.CharField()
    games = serializers.SerializerMethodField()
    features = serializers.ListField(child=serializers.CharField())
    players = serializers.IntegerField(help_text="As the server claims.")
    placed = serializers.IntegerField(help_text="The people whom the lobby has seated there.")
    capacity = serializers.IntegerField()
    trusted = serializers.BooleanField(help_text="Whether its results count for ratings.")

    @extend_schema_field(OfferSerializer(many=True))
    def get_games(self, server: GameServer) -> list[dict[str, Any]]:
        return [
            {
                "slug": offer.slug,
                "options": offer.fixed,
                "title": offer.title,
                "seats": {"min": offer.min_seats, "max": offer.max_seats},
                "options_schema": offer.options_schema,
                "sides": msgspec.to_builtins(offer.sides),
                "bots": offer.has_bots,
            }
            for offer in offers(server).values()
        ]


@extend_schema_serializer(many=False)
class ServerListSerializer(serializers.Serializer[Any]):
    results = ServerSerializer(many=True)
    next = serializers.URLField(allow_null=True)
