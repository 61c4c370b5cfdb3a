from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import AdminPasswordChangeForm, AdminUserCreationForm, UserChangeForm
from django.contrib.auth.models import Group
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import deactivation, last_admin, names
from accounts.admin.actions import changeable
from accounts.admin.deactivation import deactivate, reactivate
from accounts.admin.password_reset import issue_reset_link
from accounts.admin.search import SearchableAdmin
from accounts.admin.superusers import is_superuser
from accounts.models import User
from accounts.names import lookalikes
from accounts.refusal import Refusal
from accounts.sanctions import Kind, Sanction
from accounts.signals import deletion_asked
from accounts.sso import links
from accounts.sso.models import Link

RIGHTS = ("is_staff", "is_superuser", "groups", "user_permissions")
NEEDED_BY_AN_ADMIN = ("is_active", "is_staff", "is_superuser")


class AdminLoginForm(AdminAuthenticationForm):
    def clean(self) -> dict[str, Any]:
        try:
            return super().clean()
        except Refusal as refusal:
            raise ValidationError(refusal.message, code=refusal.code) from None


admin.site.login_form = AdminLoginForm


class NameField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return names.tidy(super().to_python(value) or "")


class AddUserForm(AdminUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ("name", "email")
        field_classes = {"name": NameField}


class ChangeUserForm(UserChangeForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ("name", "email")
        field_classes = {"name": NameField}

    def clean_groups(self) -> Any:
        if self.instance.is_guest and self.cleaned_data["groups"]:
            raise ValidationError(_("A guest must register before joining a group."))
        return self.cleaned_data["groups"]

    def clean(self) -> dict[str, Any] | None:
        if not all(self.cleaned_data.get(flag, True) for flag in NEEDED_BY_AN_ADMIN):
            last_admin.refuse_last_admin(self.instance)
        return super().clean()


class PasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def clean(self) -> dict[str, Any] | None:
        cleaned = super().clean()
        if not self.cleaned_data["set_usable_password"]:
            try:
                last_admin.refuse_last_admin(self.user)
            except ValidationError as error:
                # Django's page shows the errors of fields only.
                self.add_error("usable_password", error)
        return cleaned


admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(SearchableAdmin, auth_admin.GroupAdmin):
    pass


@admin.register(User)
class UserAdmin(SearchableAdmin, auth_admin.UserAdmin):  # type: ignore[type-arg]
    form = ChangeUserForm
    add_form = AddUserForm
    change_password_form = PasswordForm
    list_display = ("name", "email", "is_guest", "is_staff", "is_active", "last_seen", "moderate")
    list_filter = ("is_guest", "is_bot", "is_staff", "is_active", "last_seen", "groups")
    search_fields = ("name", "email")
    ordering = ("-last_seen",)
    actions = (issue_reset_link, deactivate, reactivate, "unlink")
    # Django's two-pane chooser has faults for screen readers, and a club has few groups to tick.
    filter_horizontal = ()
    readonly_fields = (
        *("moderate", "email_verified", "is_linked", "is_guest"),
        *("date_joined", "last_login", "last_seen"),
    )
    fieldsets = (
        (None, {"fields": ("name", "moderate", "email", "email_verified", "password")}),
        (None, {"fields": ("is_linked", "is_guest", "is_bot", "hides_online", "is_active")}),
        (_("Rights"), {"fields": RIGHTS}),
        (_("Dates"), {"fields": ("date_joined", "last_login", "last_seen")}),
    )
    add_fieldsets = ((None, {"fields": ("name", "email", "password1", "password2")}),)

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        fieldsets = super().get_fieldsets(request, obj)
        if obj is None or self.has_change_permission(request, obj):
            return fieldsets
        # Leave out the password, whose reset button this user may not use.
        return [(None, {"fields": ("name", "moderate", "email")}), *fieldsets[1:]]

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name == "groups":
            options["widget"] = forms.CheckboxSelectMultiple
        return super().formfield_for_manytomany(db_field, request, **options)

    @admin.display(description=_("moderation"))
    def moderate(self, user: User) -> str:
        return _moderation_link(user.pk)

    @admin.display(description=_("address verified"), boolean=True)
    def email_verified(self, user: User) -> bool:
        return user.is_email_verified

    @admin.display(description=_("single sign-on"), boolean=True)
    def is_linked(self, user: User) -> bool:
        return links.provider_of(user) is not None

    @admin.action(description=_("Unlink single sign-on"), permissions=["change"])
    def unlink(self, request: HttpRequest, chosen: QuerySet[User]) -> None:
        for user in changeable(self, request, chosen):
            if Link.objects.filter(user=user).delete()[0]:
                self.log_change(request, user, "Unlinked single sign-on.")
        self.message_user(request, _("Unlinked. Anyone without a password needs a reset link."))

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if change and "is_active" in form.changed_data and not obj.is_active:
            deactivation.deactivate(obj)
        super().save_model(request, obj, form, change)

    def has_reset_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.issue_reset_link")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        found, duplicates = super().get_search_results(request, queryset, search_term)
        if search_term:
            # Also the names that only look like it, as when logging in.
            found |= queryset.filter(spelling_key__contains=lookalikes.spelling_key(search_term))
        return found, duplicates

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        locked = () if is_superuser(request) else RIGHTS
        return [*super().get_readonly_fields(request, obj), *locked]

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return super().has_change_permission(request, obj) and _may_manage(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        # One's own account is deleted on the site, which makes sure that an admin is left.
        allowed = super().has_delete_permission(request, obj) and _may_manage(request, obj)
        return allowed and obj != request.user and not (obj and last_admin.is_last_admin(obj))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Only the users are listed. Django would read and list every row that is theirs."""
        line = gettext("%(name)s, with their ratings, decks, chat, tokens and servers")
        listed = [line % {"name": user.name} for user in objs]
        allowed = all(self.has_delete_permission(request, user) for user in objs)
        refused = set() if allowed else {self.opts.verbose_name}
        return listed, {self.opts.verbose_name_plural: len(listed)}, refused, []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        deletion_asked.send(User, user=obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            self.delete_model(request, user)


class ReadOnlyAdmin(SearchableAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class AuditLogAdmin(ReadOnlyAdmin):
    """For records of what staff have done. Not even a superuser may delete them."""

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class InForceFilter(admin.SimpleListFilter):
    title = _("state")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("in_force", _("Mutes and bans in force"))]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.in_force().exclude(kind=Kind.WARNING) if self.value() else queryset


@admin.register(Sanction)
class SanctionAdmin(AuditLogAdmin):
    """Sanctions are given and lifted on the player's page, where that is logged."""

    list_display = fields = (
        "created_at",
        "user",
        "kind",
        "why",
        "until",
        "lifted_at",
        "moderate",
    )
    list_filter = (InForceFilter, "kind")
    search_fields = ("user__name", "reason")
    ordering = ("-pk",)

    @admin.display(description=_("reason"))
    def why(self, sanction: Sanction) -> str:
        return sanction.explanation

    @admin.display(description=_("moderation"))
    def moderate(self, sanction: Sanction) -> str:
        return _moderation_link(sanction.user_id)


def _moderation_link(user_id: int) -> str:
    page = reverse("admin:lobby_report_player", args=[user_id])
    return format_html('<a href="{}">{}</a>', page, _("Moderate"))


def _may_manage(request: HttpRequest, user: User | None) -> bool:
    if user and user.is_deleted:
        return False
    return isinstance(request.user, User) and request.user.may_manage(user)
