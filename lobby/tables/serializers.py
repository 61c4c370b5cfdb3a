"""The shapes of sessions in the API. `lobby.tables.terms` checks what the values mean."""

from datetime import datetime
from typing import Any

from rest_framework import serializers

from games.engine import BOT_LEVELS
from gameservers.models import GameSession, Seat, Status
from gameservers.sessions.progress import Progress, progress_by_id
from lobby.tables import terms

SEED_PATTERN = "^[0-9a-fA-F]*$"


class LoadoutSerializer(serializers.Serializer[Any]):
    loadout = serializers.CharField(
        required=False,
        allow_null=True,
        allow_blank=True,
        trim_whitespace=False,
        max_length=terms.MAX_LOADOUT_LENGTH,
        help_text="What you bring to a game that takes a loadout, such as a deck.",
    )


class SeedSerializer(serializers.Serializer[Any]):
    seed = serializers.RegexField(
        SEED_PATTERN, allow_blank=True, max_length=64, help_text="Up to 64 hex digits of your own."
    )


class JoinSerializer(LoadoutSerializer):
    seed = serializers.RegexField(
        SEED_PATTERN,
        required=False,
        allow_blank=True,
        max_length=64,
        help_text="For a slow session, which has no `ready` in which to send it.",
    )
    seat = serializers.IntegerField(
        required=False,
        allow_null=True,
        help_text="By default, the first that is free. If you are seated, you move there.",
    )


class GameTermsSerializer(serializers.Serializer[Any]):
    game = serializers.CharField(help_text="A game's slug.")
    options = serializers.DictField(required=False, allow_null=True)
    turn_seconds = serializers.IntegerField(
        required=False,
        allow_null=True,
        min_value=terms.MIN_TURN_SECONDS,
        max_value=terms.MAX_TURN_SECONDS,
        help_text="Over 3600 makes it a slow game.",
    )
    bank_seconds = serializers.IntegerField(
        required=False,
        allow_null=True,
        min_value=0,
        max_value=terms.MAX_BANK_SECONDS,
        help_text="Each seat's reserve, drawn on when a turn runs out. None by default.",
    )


class NewSessionSerializer(LoadoutSerializer, GameTermsSerializer):
    seats = serializers.IntegerField(
        required=False, help_text="By default 2, or the nearest number that the game takes."
    )
    bots = serializers.ListField(
        child=serializers.ChoiceField(BOT_LEVELS),
        required=False,
        allow_null=True,
        help_text="For the last seats.",
    )
    public = serializers.BooleanField(default=False)
    rated = serializers.BooleanField(
        default=False, help_text="For members only, on the built-in or a trusted server."
    )
    server = serializers.CharField(
        required=False, allow_null=True, help_text="An external server's id."
    )


class SessionFilterSerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(Status.values, required=False)
    game = serializers.CharField(required=False, help_text="A game's slug.")
    my_turn = serializers.BooleanField(
        default=False, help_text="With `mine`: those in which you owe a move."
    )


class NewBotSerializer(serializers.Serializer[Any]):
    level = serializers.ChoiceField(BOT_LEVELS, default="medium")
    seat = serializers.IntegerField(
        required=False, allow_null=True, help_text="By default, the last that is free."
    )


class SwapSerializer(serializers.Serializer[Any]):
    seats = serializers.ListField(
        child=serializers.IntegerField(),
        min_length=2,
        max_length=2,
        help_text="Either may be free.",
    )


class RemovalSerializer(serializers.Serializer[Any]):
    seat = serializers.IntegerField()
    name = serializers.CharField(required=False, help_text="Refuses if someone else sits there.")


class SeatSerializer(serializers.Serializer[Seat]):
    """`user`, `name` and `bot` are null while the seat is free."""

    user = serializers.IntegerField(allow_null=True)
    name = serializers.CharField(allow_null=True)
    bot = serializers.CharField(allow_null=True, help_text="A built-in bot's level.")
    bot_account = serializers.BooleanField(
        required=False, help_text="Present only when the user is marked as a bot."
    )

    def to_representation(self, seat: Seat) -> dict[str, Any]:
        mark = {"bot_account": True} if seat.bot_account else {}
        return {"user": seat.user_id, "name": seat.name or None, "bot": seat.bot or None, **mark}


class OutcomeSerializer(serializers.Serializer[Any]):
    ranks = serializers.ListField(child=serializers.IntegerField(), help_text="By seat; 1 is best.")
    reason = serializers.CharField()
    results = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        help_text="`won`, `drawn` or `lost` by seat. Only a record from 0.1.0 lacks it.",
    )


class SessionSerializer(serializers.Serializer[GameSession]):
    id = serializers.CharField()
    game = serializers.CharField()
    status = serializers.ChoiceField(Status.values)
    seats = SeatSerializer(many=True, source="seat_list")
    teams = serializers.ListField(
        child=serializers.IntegerField(),
        allow_null=True,
        help_text="Each seat's team, from 0. All are 0 against the game. Null if there are none.",
    )
    options = serializers.DictField()
    turn_seconds = serializers.IntegerField()
    bank_seconds = serializers.IntegerField()
    slow = serializers.BooleanField(source="is_slow", help_text="Whether a turn is over an hour.")
    to_move = serializers.SerializerMethodField(
        help_text="The seats that owe a move. Empty in a pause, and on an external server."
    )
    due_at = serializers.SerializerMethodField(help_text="When the first of them times out.")
    commitment = serializers.SerializerMethodField(
        help_text="To the server's seed, in a slow session on the built-in server, until it ends."
    )
    public = serializers.BooleanField()
    rated = serializers.BooleanField()
    creator = serializers.IntegerField(source="creator_id", allow_null=True)
    server = serializers.CharField(
        source="server_id", allow_null=True, help_text="Null for the built-in server."
    )
    tournament = serializers.IntegerField(source="tournament_id", allow_null=True)
    outcome = OutcomeSerializer(source="parsed_outcome", allow_null=True)
    end_reason = serializers.CharField(allow_blank=True, help_text="Why it has no outcome.")
    created_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(allow_null=True)

    def get_to_move(self, session: GameSession) -> list[int]:
        return sorted(self._deadlines(session))

    def get_due_at(self, session: GameSession) -> datetime | None:
        return min(self._deadlines(session).values(), default=None)

    def get_commitment(self, session: GameSession) -> str | None:
        return session.commitment

    def _deadlines(self, session: GameSession) -> dict[int, datetime]:
        """A list passes `progress_by_id` of all its sessions as the context's `progress`."""
        by_id = (
            self.context["progress"] if "progress" in self.context else progress_by_id([session])
        )
        progress: Progress | None = by_id.get(session.id)
        return progress.deadlines if progress else {}


class ConnectionSerializer(serializers.Serializer[Any]):
    url = serializers.CharField(help_text="The game socket.")
    ticket = serializers.CharField(help_text="For its `hello`, within 60 seconds.")
