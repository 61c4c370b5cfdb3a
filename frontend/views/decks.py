"""The list of decks, and the editor."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.refusal import Refusal
from frontend.forms.submit_once import once
from frontend.guest_names import no_guest_if_refused, sign_up_unnamed
from games.skirmish import deck_text
from games.skirmish import decks as limits
from games.skirmish.starters import STARTERS
from lobby.decks import files, library
from lobby.decks.models import Deck

LIMITS = {
    "fewest": limits.MIN_CARDS,
    "most": limits.MAX_CARDS,
    "tiers": limits.MAX_OF_TIER,
    "copies": limits.MAX_COPIES,
    "fileBytes": files.MAX_BYTES,
}
FACES_SHOWN = 3


@require_safe
@never_cache
def listing(request: HttpRequest) -> HttpResponse:
    context = {
        "decks": [(deck, _summary(deck.text)) for deck in library.decks_of(request.user.pk)],
        "starters": [(starter, _summary(starter.text)) for starter in STARTERS],
    }
    return render(request, "decks/list.html", context)


@never_cache
@once(then="decks")
def editor(request: HttpRequest, deck_id: int | None = None) -> HttpResponse:
    own = library.decks_of(request.user.pk)
    if request.method != "POST":
        return _editor_page(request, get_object_or_404(own, pk=deck_id) if deck_id else None)
    # A deck that was deleted in another window is saved as a new one, so the work is kept.
    deck = own.filter(pk=deck_id).first() if deck_id else None
    name, text = request.POST.get("name", ""), request.POST.get("text", "")
    try:
        if deck:
            _check_unchanged(deck, request.POST.get("version"))
            saved = library.change(deck, name, text)
        else:
            with no_guest_if_refused(request):
                user = request.user if isinstance(request.user, User) else sign_up_unnamed(request)
                saved = library.create(user, name, text)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        refused = {"name": name, "cards": deck_text.read(text).cards}
        return _editor_page(request, deck and own.get(pk=deck.pk), refused)
    return redirect(reverse("deck", args=[saved.pk]) + "#saved")


@require_POST
@once(then="decks")
def copy(request: HttpRequest, deck_id: int) -> HttpResponse:
    try:
        made = library.copy(get_object_or_404(library.decks_of(request.user.pk), pk=deck_id))
    except Refusal as refusal:
        messages.error(request, refusal.message)
    else:
        messages.success(request, _("Saved as “%(name)s”.") % {"name": made.name})
    return redirect("decks")


@require_POST
def delete(request: HttpRequest, deck_id: int) -> HttpResponse:
    if deck := library.decks_of(request.user.pk).filter(pk=deck_id).first():
        deck.delete()
        messages.success(request, _("“%(name)s” is deleted.") % {"name": deck.name})
    return redirect("decks")


@require_POST
def export(request: HttpRequest) -> HttpResponse:
    """The editor's deck as a file, saved or not."""
    name, text, form = (request.POST.get(field, "") for field in ("name", "text", "form"))
    try:
        return files.download(name, text, form)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return _editor_page(request, None, {"name": name, "cards": deck_text.read(text).cards})


def _check_unchanged(deck: Deck, version_opened: str | None) -> None:
    if version_opened and version_opened != deck.updated_at.isoformat():
        message = _("This deck has been saved elsewhere meanwhile. Save again to replace that.")
        raise Refusal("changed", message)


def _editor_page(
    request: HttpRequest, deck: Deck | None, refused: dict[str, Any] | None = None
) -> HttpResponse:
    key, name, text = "new", "", ""
    starter = next((one for one in STARTERS if one.slug == request.GET.get("from")), None)
    if deck:
        key, name, text = str(deck.pk), deck.name, deck.text
    elif starter:
        key, name, text = starter.slug, _(starter.title), starter.text
    start = {
        "key": key,
        "isSaved": deck is not None,
        "opened": {"name": name, "cards": deck_text.read(text).cards},
        "refused": refused,
        "limits": LIMITS,
    }
    context = {"deck": deck, "start": start, "longest": library.MAX_NAME_LENGTH}
    return render(request, "decks/editor.html", context)


def _summary(text: str) -> dict[str, Any]:
    """Summarise a deck: its size, its errors, its leader and its most frequent cards."""
    cards = deck_text.read(text).cards
    names = [*list(cards)[:1], *(name for name, _count in cards.most_common())]
    faces = list(dict.fromkeys(names))[:FACES_SHOWN]
    return {"size": cards.total(), "errors": library.errors(text), "faces": faces}


urlpatterns = [
    path("decks/", listing, name="decks"),
    path("decks/new/", editor, name="new_deck"),
    path("decks/export/", export, name="export_deck"),
    path("decks/<int:deck_id>/", editor, name="deck"),
    path("decks/<int:deck_id>/copy/", copy, name="copy_deck"),
    path("decks/<int:deck_id>/delete/", delete, name="delete_deck"),
]
