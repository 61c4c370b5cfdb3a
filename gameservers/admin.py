"""Sessions in the admin. A running session's seed and state are secrets, so neither is shown."""

from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from gameservers.models import GameSession, Seat
from gameservers.registry import admin as _registry_admin  # noqa: F401 (registers its models)

if TYPE_CHECKING:
    SeatInlineBase = admin.TabularInline[Seat, GameSession]
    SessionAdminBase = admin.ModelAdmin[GameSession]
else:
    SeatInlineBase, SessionAdminBase = admin.TabularInline, admin.ModelAdmin


class SeatInline(SeatInlineBase):
    model = Seat
    fields = ("index", "name", "user_id", "bot")


@admin.register(GameSession)
class GameSessionAdmin(SessionAdminBase):
    list_display = ("id", "game", "status", "players", "public", "set_aside", "created_at")
    list_filter = ("status", "game", "public", ("failure", admin.EmptyFieldListFilter))
    search_fields = ("=id", "seats__name")
    ordering = ("-created_at",)
    fields = (
        *("game", "status", "options", "turn_seconds", "public", "created_at"),
        *("ended_at", "outcome", "end_reason", "failure"),
    )
    inlines = (SeatInline,)

    def get_queryset(self, request: HttpRequest) -> QuerySet[GameSession]:
        return super().get_queryset(request).defer("snapshot").prefetch_related("seats")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description=_("players"))
    def players(self, session: GameSession) -> str:
        return ", ".join(str(seat) for seat in session.seats.all())

    @admin.display(description=_("rules failed"))
    def set_aside(self, session: GameSession) -> str:
        return session.failure.rpartition("\n")[2]
