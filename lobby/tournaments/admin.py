"""Moderators do here what an organiser does on the site. No form saves a row directly."""

from collections.abc import Callable
from typing import Any, cast

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.actions import asks_first
from accounts.admin.singleton import SingletonAdmin
from accounts.models import User
from accounts.refusal import Refusal
from lobby.tournaments import organising
from lobby.tournaments.forms import CorrectionForm
from lobby.tournaments.models import Entry, Organisers, Pairing, Tournament


class ModeratedAdmin(admin.ModelAdmin[Any]):
    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm(organising.MODERATORS_PERMISSION)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def act_on_each(
        self,
        request: HttpRequest,
        rows: QuerySet[Any],
        act: Callable[[Any, User], object],
        done: str,
    ) -> None:
        for row in rows:
            try:
                act(row, cast(User, request.user))
            except Refusal as refusal:
                self.message_user(request, f"{row}: {refusal.message}", messages.ERROR)
            else:
                self.log_change(request, row, done)
                self.message_user(request, f"{row}: {done}", messages.SUCCESS)


class UnlistedAdmin(ModeratedAdmin):
    """Its list is reached from a tournament, and so is not on the admin's front page."""

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        return {}


@admin.register(Tournament)
class TournamentAdmin(ModeratedAdmin):
    list_display = ("name", "title", "status", "starts_at", "parts")
    list_filter = ("status", "format")
    search_fields = ("name",)
    ordering = ("-pk",)
    actions = ("start", "finish", "cancel")
    fields = (
        *("name", "parts", "title", "format", "status", "organiser", "starts_at", "repeats_weekly"),
        *("planned_rounds", "rated", "open_to", "on_hold", "ended_at", "end_reason"),
    )

    @admin.display(description=_("game"))
    def title(self, tournament: Tournament) -> str:
        return tournament.game_title

    @admin.display(description=_("manage"))
    def parts(self, tournament: Tournament) -> str:
        own = {"tournament": tournament.pk}
        links = {
            reverse("admin:lobby_entry_changelist", query=own): gettext("Entries"),
            reverse("admin:lobby_pairing_changelist", query=own): gettext("Results"),
            tournament.get_absolute_url(): gettext("Its page"),
        }
        return format_html_join(" · ", '<a href="{}">{}</a>', links.items())

    @admin.action(description=_("Start or resume selected tournaments"), permissions=["view"])
    @asks_first(_("Start these tournaments now?"), _("Their players are called to their tables."))
    def start(self, request: HttpRequest, chosen: QuerySet[Tournament]) -> None:
        done = gettext("Started.")
        self.act_on_each(request, chosen, lambda row, user: organising.start(row.pk, user), done)

    @admin.action(description=_("End selected tournaments early"), permissions=["view"])
    @asks_first(
        _("End these tournaments now?"),
        _("The standings become final. Games that are still being played do not count."),
    )
    def finish(self, request: HttpRequest, chosen: QuerySet[Tournament]) -> None:
        done = gettext("Ended early.")
        self.act_on_each(request, chosen, lambda row, user: organising.finish(row.pk, user), done)

    @admin.action(description=_("Call off selected tournaments"), permissions=["view"])
    @asks_first(_("Call these tournaments off?"), _("They end with no places."))
    def cancel(self, request: HttpRequest, chosen: QuerySet[Tournament]) -> None:
        done = gettext("Called off.")
        self.act_on_each(request, chosen, lambda row, user: organising.cancel(row.pk, user), done)


@admin.register(Entry)
class EntryAdmin(UnlistedAdmin):
    list_display = ("__str__", "tournament", "withdrawn", "absences", "place")
    list_display_links = None
    search_fields = ("entrants__name",)
    fields = ("tournament", "withdrawn", "absences", "place")
    actions = ("remove", "readmit")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return Entry.objects.select_related("tournament").prefetch_related("entrants")

    @admin.action(description=_("Remove selected entries"), permissions=["view"])
    @asks_first(
        _("Remove these entries?"),
        _("They lose any game that they are playing, and cannot enter again unless you let them."),
    )
    def remove(self, request: HttpRequest, chosen: QuerySet[Entry]) -> None:
        def remove(entry: Entry, user: User) -> None:
            organising.remove(entry.tournament_id, user, entry.pk)

        self.act_on_each(request, chosen, remove, gettext("Removed."))

    @admin.action(description=_("Let selected entries back in"), permissions=["view"])
    def readmit(self, request: HttpRequest, chosen: QuerySet[Entry]) -> None:
        def readmit(entry: Entry, user: User) -> None:
            organising.readmit(entry.tournament_id, user, entry.pk)

        self.act_on_each(request, chosen, readmit, gettext("May enter again."))


@admin.register(Pairing)
class PairingAdmin(UnlistedAdmin):
    """A pairing's page is the form that corrects its result."""

    list_display = ("__str__", "tournament", "result", "note")
    list_per_page = 50
    ordering = ("-tournament", "-round", "number")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Pairing]:
        games = Pairing.objects.exclude(session_id="", places=None)
        return games.prefetch_related("tournament__entries__entrants")

    @admin.display(description=_("players and places"))
    def result(self, pairing: Pairing) -> str:
        entries = {entry.pk: entry for entry in pairing.tournament.entries.all()}
        places = pairing.places or ["…"] * len(pairing.entries)
        results = zip(pairing.entries, places, strict=True)
        return ", ".join(f"{entries[entry_id]} ({place or '–'})" for entry_id, place in results)

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (pairing := self.get_object(request, object_id)) is None:
            raise Http404
        form = CorrectionForm(request.POST if request.method == "POST" else None, pairing)
        if form.save(cast(User, request.user)):
            self.log_change(request, pairing, form.cleaned_data["reason"])
            self.message_user(request, gettext("The result was corrected."), messages.SUCCESS)
            own = {"tournament": pairing.tournament_id}
            return redirect(reverse("admin:lobby_pairing_changelist", query=own))
        context = {
            **self.admin_site.each_context(request),
            "title": gettext("Correct a result"),
            "subtitle": f"{pairing.tournament} · {pairing}",
            "form": form,
        }
        return TemplateResponse(request, "admin/correct_result.html", context)


@admin.register(Organisers)
class OrganisersAdmin(SingletonAdmin):
    autocomplete_fields = ("chosen",)
