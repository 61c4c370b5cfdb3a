"""The admin's pages for importing members, handing out their links, and exporting them."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.models import ADDITION, CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import BadRequest, PermissionDenied
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.models import User
from accounts.passwords.reset_links import WELCOME_DAYS
from accounts.refusal import Refusal
from lobby.roster import export, files, importing, planning, preview, sheet, welcome
from lobby.roster.models import MemberImport
from lobby.site import identity, mailer, uploads

# Each row may have a field, and Django takes at most 1,000 in a form.
ROWS_PER_PAGE = 100
START = "admin:lobby_memberimport_changelist"


class UploadForm(forms.Form):
    file = uploads.BoundedFileField(label=gettext_lazy("The club’s list"))


class GroupForm(forms.Form):
    """Narrows down the people who have not chosen a password."""

    upload = forms.IntegerField(required=False, min_value=0, max_value=2**31 - 1)
    after = forms.IntegerField(required=False, min_value=0, max_value=2**31 - 1)
    unmailed = forms.BooleanField(required=False)


@admin.register(MemberImport)
class MemberImportAdmin(admin.ModelAdmin[MemberImport]):
    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path("", guarded(self.start), name="lobby_memberimport_changelist"),
            path("<int:upload_id>/", guarded(self.upload), name="lobby_memberimport_change"),
            path("sheet/", guarded(self.print_links), name="lobby_memberimport_sheet"),
            path("export/", guarded(self.export_members), name="lobby_memberimport_export"),
        ]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("accounts.add_user")

    def start(self, request: HttpRequest) -> HttpResponse:
        _require(request, "accounts.add_user")
        if "mail" in request.POST:
            return self._mail_again(request)
        form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
        if form.is_valid():
            file = form.cleaned_data["file"]
            try:
                upload = preview.create(file.name, file.read())
            except Refusal as refusal:
                form.add_error("file", refusal.message)
            else:
                return redirect("admin:lobby_memberimport_change", upload.pk)
        limits = {"megabytes": uploads.MAX_UPLOAD_MEGABYTES, "max_rows": files.MAX_ROWS}
        context = {"form": form, **limits, **_link_counts(welcome.waiting())}
        return self._page(request, "start", _("Import members"), context)

    def upload(self, request: HttpRequest, upload_id: int) -> HttpResponse:
        _require(request, "accounts.add_user")
        if (upload := MemberImport.objects.filter(pk=upload_id).first()) is None:
            messages.warning(request, _("That list is no longer kept. Choose the file again."))
            return redirect(START)
        if upload.imported_at is None:
            return self._preview(request, upload)
        if request.method == "POST":
            return redirect(request.path)
        counts = _link_counts(welcome.waiting().filter(imported__upload=upload))
        context = {"upload": upload, "added": upload.members.count(), **counts}
        return self._page(request, "result", _("The list has been imported"), context)

    def print_links(self, request: HttpRequest) -> HttpResponse:
        _require(request, "accounts.add_user")
        users, after = _group(request.GET)
        part = sheet.part(users, after)
        if part.slips:
            _log(request, CHANGE, _("Sheet of welcome links"), f"Links: {len(part.slips)}.")
        context = {"part": part, "club": identity.current().name}
        return self._page(request, "sheet", _("Sheet of welcome links"), context)

    def export_members(self, request: HttpRequest) -> HttpResponse:
        # Moderators may look a member up, but not take away everyone's address.
        _require(request, "accounts.change_user")
        _log(request, CHANGE, _("Export of members"), "Downloaded.")
        return export.download()

    def _preview(self, request: HttpRequest, upload: MemberImport) -> HttpResponse:
        if "discard" in request.POST:
            upload.delete()
            return redirect(START)
        shown = preview.Preview(upload)
        page_number = request.GET.get("page")
        if request.method == "POST":
            is_as_seen = request.POST.get("plan") == planning.digest(shown.entries)
            shown.rename(request.POST)
            if shown.errors:
                messages.error(request, _("Some names cannot be used. They are marked below."))
            elif "import" not in request.POST:
                wanted = request.POST.get("page", page_number or "")
                return redirect(f"{request.path}?page={wanted if wanted.isdecimal() else 1}")
            else:
                return self._import(request, shown, is_as_seen)
        page = Paginator(shown.by_urgency(), ROWS_PER_PAGE).get_page(page_number)
        context = {
            "upload": upload,
            "page": page,
            "rows": [
                (entry, *shown.errors.get(entry.position, (entry.name, ""))) for entry in page
            ],
            "counts": planning.count(shown.entries),
            "proposed": sum(entry.is_proposed for entry in shown.entries),
            "plan": planning.digest(shown.entries),
        }
        return self._page(request, "preview", _("Check the list before importing"), context)

    def _import(
        self, request: HttpRequest, shown: preview.Preview, is_as_seen: bool
    ) -> HttpResponse:
        try:
            if not is_as_seen:
                raise importing.Overtaken
            added = importing.add_members(shown.entries, shown.upload)
        except importing.Overtaken as refusal:
            # After a double click, the first request has done the import.
            if MemberImport.objects.filter(pk=shown.upload.pk, imported_at=None).exists():
                messages.warning(request, refusal.message)
        else:
            _log(request, ADDITION, shown.upload.file_name, f"Members added: {len(added)}.")
        return redirect(request.path)

    def _mail_again(self, request: HttpRequest) -> HttpResponse:
        if not mailer.is_configured():
            messages.error(request, _("This site sends no mail."))
        elif count := welcome.mail_again(_group(request.POST)[0]):
            _log(request, CHANGE, _("Welcome links by mail"), f"Links: {count}.")
            sent = ngettext(
                "%(count)d link is being mailed.", "%(count)d links are being mailed.", count
            )
            messages.success(request, sent % {"count": count})
        else:
            nobody = _("Nothing was mailed. These people have no address, or were mailed just now.")
            messages.warning(request, nobody)
        return redirect(START)

    def _page(
        self, request: HttpRequest, name: str, title: str, context: dict[str, Any]
    ) -> HttpResponse:
        shared = {
            **self.admin_site.each_context(request),
            "title": title,
            "days": WELCOME_DAYS,
            "has_mail": mailer.is_configured(),
            "address_warning": welcome.address_warning(),
        }
        return render(request, f"admin/roster/{name}.html", shared | context)


def _require(request: HttpRequest, permission: str) -> None:
    if not request.user.has_perm(permission):
        raise PermissionDenied


def _group(fields: QueryDict) -> tuple[QuerySet[User], int]:
    """Return the people whom a request names, and the id after which its sheet starts."""
    form = GroupForm(fields)
    if not form.is_valid():
        raise BadRequest
    users = welcome.waiting()
    if upload_id := form.cleaned_data["upload"]:
        users = users.filter(imported__upload=upload_id)
    if form.cleaned_data["unmailed"]:
        users = welcome.unmailed(users)
    return users, form.cleaned_data["after"] or 0


def _link_counts(users: QuerySet[User]) -> dict[str, int]:
    unmailed = welcome.unmailed(users)
    waiting, not_mailed = users.count(), unmailed.count()
    return {
        "waiting": waiting,
        "mailed": waiting - not_mailed,
        "unmailed": not_mailed,
        "reachable": users.exclude(email="").count(),
        "reachable_unmailed": unmailed.exclude(email="").count(),
    }


def _log(request: HttpRequest, flag: int, subject: str, message: str) -> None:
    LogEntry.objects.create(
        user_id=request.user.pk or 0,
        content_type=ContentType.objects.get_for_model(MemberImport),
        object_repr=subject[:200],
        action_flag=flag,
        change_message=message,
    )
