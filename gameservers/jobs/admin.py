"""The jobs that are waiting or have failed."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.users import ReadOnlyAdmin
from gameservers.jobs import queue
from gameservers.jobs.models import Job, JobQuerySet


class FailedFilter(admin.SimpleListFilter):
    title = _("state")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("failed", _("Failed jobs"))]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.failed() if self.value() else queryset


@admin.register(Job)
class JobAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "state", "error", "attempts", "run_at", "created_at")
    fields = ("kind", "arguments", *list_display[1:])
    list_filter = (FailedFilter, "kind")
    ordering = ("-pk",)
    actions = ("retry",)

    def has_retry_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("jobs.change_job")

    @admin.display(description=_("state"))
    def state(self, job: Job) -> str:
        if job.run_at is None:
            return gettext("Failed for good")
        if job.lease:
            return gettext("Running")
        return gettext("Failed, and will be tried again") if job.error else gettext("In the queue")

    @admin.action(description=_("Retry now"), permissions=["retry"])
    def retry(self, request: HttpRequest, jobs: JobQuerySet) -> None:
        for job in jobs:
            self.log_change(request, job, [{"changed": {"fields": ["next attempt"]}}])
        count = queue.retry(jobs)
        message = ngettext(
            "%(count)d job will be tried again.", "%(count)d jobs will be tried again.", count
        )
        self.message_user(request, message % {"count": count})
