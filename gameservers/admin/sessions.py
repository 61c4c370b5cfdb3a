"""The admin's pages for sessions. They never show a seed, a loadout or a game's state."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.actions import asks_first
from accounts.refusal import Refusal
from gameservers.admin import inspection, interventions, listing
from gameservers.admin.listing import Sessions
from gameservers.cleanup import service
from gameservers.models import UNDER_WAY, GameSession, Seat
from gameservers.workers import online

LIST = "admin:gameservers_gamesession_changelist"
PAGE = "admin:gameservers_gamesession_change"


def _with_players(session: GameSession) -> str:
    return f"{session} ({', '.join(str(seat) for seat in session.seat_list)})"


@admin.register(GameSession)
class GameSessionAdmin(admin.ModelAdmin[GameSession]):
    list_display = ("id", "title", "state", "players", "runs_on", "created_at")
    list_filter = (
        *(listing.AttentionFilter, listing.StatusFilter, listing.GameFilter),
        *(listing.ServerFilter, listing.PlayerFilter, listing.AgeFilter),
    )
    search_fields = ("id",)
    ordering = ("-created_at",)
    sortable_by = ("created_at",)
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    actions = ("end_selected",)
    fields = (
        *("title", "state", "runs_on", "options", "turn_seconds", "bank_seconds", "public"),
        *("created_at", "ended_at", "outcome", "end_reason"),
    )

    def get_queryset(self, request: HttpRequest) -> Sessions:
        seats = Prefetch("seats", Seat.objects.defer("loadout"))
        sessions = super().get_queryset(request).defer("snapshot", "server_seed")
        return sessions.prefetch_related(seats, "server")

    def get_paginator(
        self, request: HttpRequest, queryset: Any, per_page: int, *args: Any, **kwargs: Any
    ) -> Paginator[Any]:
        # The History page asks too, for a list of log entries.
        paginator = listing.BoundedPaginator if queryset.model is GameSession else Paginator
        return paginator(queryset, per_page, *args, **kwargs)

    def get_search_results(
        self, request: HttpRequest, queryset: Sessions, search_term: str
    ) -> tuple[Sessions, bool]:
        return listing.matching(queryset, search_term), False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django would filter by any column, and so give away a running game's seed bit by bit.
        return lookup in {choice.parameter_name for choice in self.list_filter}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """No form may save a session. The change permission allows the interventions instead."""
        return False

    def has_intervene_permission(self, request: HttpRequest) -> bool:
        return super().has_change_permission(request)

    @admin.display(description=_("game"))
    def title(self, session: GameSession) -> str:
        return session.title

    @admin.display(description=_("status"))
    def state(self, session: GameSession) -> str:
        if session.failure and not session.has_ended:
            return gettext("⚠ Rules failed")
        return session.get_status_display()

    @admin.display(description=_("players"))
    def players(self, session: GameSession) -> str:
        return ", ".join(str(seat) for seat in session.seat_list)

    @admin.display(description=_("server"))
    def runs_on(self, session: GameSession) -> str:
        return session.server.name if session.server else gettext("Built-in")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        context = {
            "title": _("Sessions"),
            "may_intervene": self.has_intervene_permission(request),
            "most_counted": listing.MAX_COUNTED,
        }
        return super().changelist_view(request, context)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        session, upto = kwargs["obj"], request.GET.get("upto", "")
        context.update(
            title=session.title,
            subtitle=session.pk,
            seats=inspection.seats(session),
            log=inspection.step_log(session, int(upto[:9]) if upto.isdecimal() else None),
            may_intervene=self.has_intervene_permission(request),
        )
        return super().render_change_form(request, context, *args, **kwargs)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """List only the sessions, so that Django does not load all their steps and chat."""
        names = [_with_players(session) for session in objs]
        return names, {gettext("sessions"): len(names)}, set(), []

    def delete_model(self, request: HttpRequest, obj: GameSession) -> None:
        with suppress(GameSession.DoesNotExist):
            interventions.delete(obj)

    def delete_queryset(self, request: HttpRequest, queryset: Sessions) -> None:
        for session in queryset:
            self.delete_model(request, session)

    @admin.action(description=_("End selected sessions"), permissions=["intervene"])
    @asks_first(
        _("End these sessions?"),
        _("Those that are still under way end without a result."),
        describe=_with_players,
    )
    def end_selected(self, request: HttpRequest, sessions: Sessions) -> None:
        ended = 0
        for session in sessions.filter(status__in=UNDER_WAY):
            with suppress(Refusal, GameSession.DoesNotExist):
                self.log_change(request, session, interventions.end(session))
                ended += 1
        self._report_ended(request, ended)

    def get_urls(self) -> list[URLPattern]:
        views: dict[str, tuple[str, Callable[..., HttpResponse]]] = {
            "cleanup": ("clean-up/", self.clean_up),
            "online": ("online/", self.who_is_online),
            "end": ("<slug:session_id>/end/", self.end),
            "resume": ("<slug:session_id>/resume/", self.resume),
            "forfeit": ("<slug:session_id>/forfeit/<int:seat>/", self.forfeit),
        }
        own = [
            path(route, self.admin_site.admin_view(view), name=f"gameservers_gamesession_{name}")
            for name, (route, view) in views.items()
        ]
        return [*own, *super().get_urls()]

    def end(self, request: HttpRequest, session_id: str) -> HttpResponse:
        question = gettext("End this session without a result?")
        return self._confirm(request, session_id, question, interventions.end)

    def resume(self, request: HttpRequest, session_id: str) -> HttpResponse:
        question = gettext("Resume this session, with full clocks?")
        return self._confirm(request, session_id, question, interventions.resume)

    def forfeit(self, request: HttpRequest, session_id: str, seat: int) -> HttpResponse:
        self._require_intervene(request)
        name = get_object_or_404(Seat, session=session_id, index=seat).name
        question = gettext("Forfeit the seat of %(name)s?") % {"name": name}
        act = partial(interventions.forfeit, index=seat)
        return self._confirm(request, session_id, question, act)

    def clean_up(self, request: HttpRequest) -> HttpResponse:
        self._require_intervene(request)
        if request.method != "POST":
            title = gettext("Clean up expired sessions")
            return self._page(request, "clean_up", title, summary=service.preview())
        summary = service.run(service.MAX_PURGE_SECONDS)
        for found in summary.expired:
            self.log_change(request, found.session, gettext("Cleaned up: %s.") % found.why)
        self._report_ended(request, len(summary.expired))
        for label, count in summary.purged.items():
            purged = {"label": label, "count": count}
            self.message_user(request, gettext("%(label)s: %(count)d purged.") % purged)
        return redirect(f"{reverse(LIST)}?attention=expired")

    def who_is_online(self, request: HttpRequest) -> HttpResponse:
        if not request.user.has_perm("accounts.view_user"):
            raise PermissionDenied
        page = Paginator(online.users().order_by("name"), 200).get_page(request.GET.get("p"))
        return self._page(request, "online", gettext("Who is online"), page=page)

    def _confirm(
        self, request: HttpRequest, pk: str, question: str, act: Callable[[GameSession], str]
    ) -> HttpResponse:
        self._require_intervene(request)
        session = get_object_or_404(self.get_queryset(request), pk=pk)
        if request.method != "POST":
            players = self.players(session)
            return self._page(request, "confirm", question, session=session, players=players)
        try:
            done = act(session)
        except Refusal as refusal:
            self.message_user(request, refusal.message, messages.ERROR)
        except GameSession.DoesNotExist:
            return redirect(LIST)
        else:
            self.log_change(request, session, done)
            self.message_user(request, done, messages.SUCCESS)
        return redirect(PAGE, pk)

    def _require_intervene(self, request: HttpRequest) -> None:
        if not self.has_intervene_permission(request):
            raise PermissionDenied

    def _report_ended(self, request: HttpRequest, count: int) -> None:
        message = ngettext("%(count)d session was ended.", "%(count)d sessions were ended.", count)
        self.message_user(request, message % {"count": count})

    def _page(self, request: HttpRequest, name: str, title: str, **context: Any) -> HttpResponse:
        context = {**self.admin_site.each_context(request), "title": title, **context}
        return TemplateResponse(request, f"admin/gameservers/gamesession/{name}.html", context)
