"""The queue of reports, a player's page, and the logs."""

from typing import Any, cast

from django.contrib import admin, messages
from django.contrib.admin.models import LogEntry
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from accounts.admin.actions import new_submission
from accounts.admin.users import AuditLogAdmin, ReadOnlyAdmin
from accounts.models import User
from accounts.refusal import Refusal
from accounts.sanctions import MAX_REASON_LENGTH, Sanction
from lobby.chat.models import ChatMessage
from lobby.moderation.actions import Case
from lobby.moderation.forms import HOURS, ActionForm
from lobby.moderation.models import LoggedAction, Report
from lobby.ratings import voiding

REPORTS_PER_PAGE = 20
MAX_EARLIER_REPORTS = 10
MAX_MESSAGES_SHOWN = 30


@admin.register(Report)
class ReportAdmin(ReadOnlyAdmin):
    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path("", guarded(self.queue), name="lobby_report_changelist"),
            path("<int:report_id>/change/", guarded(self.report), name="lobby_report_change"),
            path("player/<int:user_id>/", guarded(self.player), name="lobby_report_player"),
        ]

    def queue(self, request: HttpRequest) -> HttpResponse:
        moderator = self._moderator(request)
        closed = "closed" in request.GET
        reports = Report.objects.open().order_by("pk")
        if closed:
            reports = Report.objects.exclude(closed_at=None).order_by("-closed_at")
        paginator = Paginator(
            reports.select_related("user", "message", "session"), REPORTS_PER_PAGE
        )
        page = paginator.get_page(request.GET.get("page"))
        cards = [_card(Case(moderator, report.user, report)) for report in page]
        title = _("Closed reports") if closed else _("Open reports")
        return self._page(request, "queue", title=title, cards=cards, page=page, closed=closed)

    def report(self, request: HttpRequest, report_id: int) -> HttpResponse:
        moderator = self._moderator(request)
        report = get_object_or_404(Report, pk=report_id)
        case = Case(moderator, report.user, report)
        if reply := self._act(request, case, then="admin:lobby_report_changelist"):
            return reply
        return self._page(request, "queue", title=_("Report"), cards=[_card(case)])

    def player(self, request: HttpRequest, user_id: int) -> HttpResponse:
        moderator = self._moderator(request)
        user = get_object_or_404(User, pk=user_id)
        case = Case(moderator, user)
        if reply := self._act(request, case, then=request.path):
            return reply
        said = ChatMessage.objects.filter(author=user).order_by("-pk")[:MAX_MESSAGES_SHOWN]
        return self._page(request, "player", title=user.name, card=_card(case), said=said)

    def _moderator(self, request: HttpRequest) -> User:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return cast(User, request.user)

    def _act(self, request: HttpRequest, case: Case, then: str) -> HttpResponse | None:
        """Handle a submitted form. Return None if the page itself is to be shown."""
        if request.method != "POST" or "back" in request.POST:
            return None
        if case.obstacle:
            raise PermissionDenied
        form = ActionForm(request.POST)
        if "ask_first" in request.POST and (question := form.question(case)):
            fields = [(name, request.POST[name]) for name in form.fields if name in request.POST]
            asking = question._asdict()
            return self._page(request, "confirm", opts=self.opts, fields=fields, **asking)
        try:
            messages.success(request, form.carry_out(case))
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return None
        return redirect(then)

    def _page(self, request: HttpRequest, name: str, **context: Any) -> HttpResponse:
        context |= {"lengths": HOURS, "reason_length": MAX_REASON_LENGTH, "typed": request.POST}
        context |= self.admin_site.each_context(request)
        return render(request, f"admin/moderation/{name}.html", context)


def _card(case: Case) -> dict[str, Any]:
    if case.user is None:
        return {"case": case, "submission": new_submission()}
    others = Report.objects.filter(user=case.user).exclude(pk=case.report.pk if case.report else 0)
    sanctions = Sanction.objects.filter(user=case.user).order_by("-pk")
    return {
        "case": case,
        "submission": new_submission(),
        "sanctions": sanctions,
        "others": others.order_by("-pk")[:MAX_EARLIER_REPORTS],
        "can_void": case.user != case.moderator and voiding.counted_results(case.user).exists(),
    }


@admin.register(LoggedAction)
class LoggedActionAdmin(AuditLogAdmin):
    list_display = ("created_at", "moderator_name", "action", "user_name", "why", "detail")
    fields = (*list_display, "report")
    list_filter = ("action", "created_at")
    search_fields = ("moderator_name", "user_name", "user__name", "reason", "detail")
    ordering = ("-pk",)

    @admin.display(description=_("why"))
    def why(self, entry: LoggedAction) -> str:
        return entry.explanation


@admin.register(LogEntry)
class LogEntryAdmin(AuditLogAdmin):
    """Django's own log, of everything else that is done in the admin."""

    list_display = fields = (
        "action_time",
        "who",
        "action_flag",
        "content_type",
        "object_repr",
        "change",
    )
    list_filter = ("action_flag", "action_time")
    list_select_related = ("user", "content_type")
    search_fields = ("user__name", "object_repr")

    @admin.display(description=_("who"))
    def who(self, entry: LogEntry) -> str:
        """Show the name as plain text, since the account may have been deleted."""
        return str(entry.user)

    @admin.display(description=_("detail"))
    def change(self, entry: LogEntry) -> str:
        return entry.get_change_message()
