"""The admin's page for the site's name, look, texts and games."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.singleton import SingletonAdmin
from gameservers.offers import offers
from lobby.site import identity, logo
from lobby.site.models import Identity
from lobby.site.uploads import MAX_UPLOAD_MEGABYTES, BoundedFileField, BoundedFileInput

# A colour picker cannot be left empty, so theme.css's own accent stands for having chosen none.
DEFAULT_ACCENT = "#9a2f2a"


class GamePicker(forms.CheckboxSelectMultiple):
    """Its script moves the rows, and a browser sends ticked boxes in the order that they stand."""

    template_name = "admin/site/game_picker.html"

    class Media:
        js = ("lobby/game-picker.js",)


class IdentityForm(forms.ModelForm[Identity]):
    logo = BoundedFileField(
        label=_("Logo"),
        required=False,
        validators=[logo.check],
        widget=BoundedFileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}),
        help_text=format_lazy(
            _("A PNG, JPEG, WebP or GIF of up to {size} MB and {pixels} megapixels, best square."),
            size=MAX_UPLOAD_MEGABYTES,
            pixels=logo.MAX_MEGAPIXELS,
        ),
    )
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)
    usual_colours = forms.BooleanField(label=_("Go back to Parlour’s colours"), required=False)
    games = forms.MultipleChoiceField(
        label=_("Games on offer"),
        widget=GamePicker,
        help_text=_("The front page lists them in this order. Games under way always go on."),
        error_messages={"required": _("Offer at least one game.")},
    )

    class Meta:
        model = Identity
        fields = ("name", "accent", "welcome", "house_rules", "contact")
        widgets = {
            "accent": forms.ColorInput,
            "welcome": forms.Textarea({"rows": 4, "class": "vLargeTextField"}),
        }

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._games = identity.in_order(offers(), self.instance)
        picker: Any = self.fields["games"]
        picker.choices = [(slug, offer.title) for slug, offer in self._games.items()]
        self.initial["games"] = list(identity.offered(self._games, self.instance))
        self.initial["accent"] = self.instance.accent or DEFAULT_ACCENT

    def save(self, commit: bool = True) -> Identity:
        site, chosen = self.instance, self.cleaned_data["games"]
        site.game_order = chosen
        site.games_not_offered = [slug for slug in self._games if slug not in chosen]
        if self.cleaned_data["usual_colours"] or site.accent == DEFAULT_ACCENT:
            site.accent = ""
        return super().save(commit)


@admin.register(Identity)
class IdentityAdmin(SingletonAdmin):
    form = IdentityForm

    def get_fieldsets(self, request: HttpRequest, obj: Identity | None = None) -> Any:
        site = obj or identity.current()
        if not self.has_change_permission(request, site):
            return [(None, {"fields": IdentityForm.Meta.fields})]
        look = ["name", "logo", "accent"]
        if site.accent:
            look.append("usual_colours")
        if site.logo_digest:
            look.insert(2, "remove_logo")
        return [
            (None, {"fields": look}),
            (_("Texts"), {"fields": ("welcome", "house_rules", "contact")}),
            (_("Games"), {"fields": ("games",)}),
        ]

    def save_model(self, request: HttpRequest, obj: Identity, form: Any, change: bool) -> None:
        obj.save()
        if upload := form.cleaned_data["logo"]:
            upload.seek(0)
            # The admin's transaction holds SQLite's write lock, for which every move would wait.
            transaction.on_commit(partial(self._store_logo, request, upload.read()))
        elif form.cleaned_data["remove_logo"]:
            logo.store({})

    def _store_logo(self, request: HttpRequest, content: bytes) -> None:
        try:
            logo.store(logo.pictures_from(content))
        except ValidationError as error:
            problem = gettext("The logo was not changed. %(reason)s") % {"reason": error.message}
            self.message_user(request, problem, messages.ERROR)
