"""The Skirmish decks that users keep. A draft may break the limits, but names only real cards."""

import unicodedata
from collections.abc import Iterator

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusal import Refusal
from games.engine.loadouts import translated
from games.skirmish import deck_text
from games.skirmish import decks as limits
from lobby.decks.models import Deck

GAME = "skirmish"
MAX_DECKS = 50
MAX_NAME_LENGTH = 60
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def decks_of(user_id: int | None) -> QuerySet[Deck]:
    return Deck.objects.filter(owner=user_id or 0, game=GAME).order_by("-updated_at")


def names_in_every_language(card: str) -> Iterator[str]:
    for language, _title in settings.LANGUAGES:
        with translation.override(language):
            name = _(card)
        yield name


def read(text: str, field: str = "text") -> deck_text.Reading:
    """Parse a deck's text, and refuse it unless every line is understood."""
    reading = deck_text.read(text)
    if reading.problems:
        raise Refusal.invalid(field, *(translated(problem, _) for problem in reading.problems))
    return reading


def errors(text: str) -> list[str]:
    """Why a deck is not yet legal, in the reader's language."""
    return [translated(reason, _) for reason in limits.errors(text)]


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if len(name) > MAX_NAME_LENGTH:
        message = _("A deck’s name has %(max)d characters at most.") % {"max": MAX_NAME_LENGTH}
        raise Refusal.invalid("name", message)
    if any(
        unicodedata.category(char) in ("Cc", "Cs")
        or unicodedata.bidirectional(char) in _DIRECTION_CONTROLS
        for char in name
    ):
        raise Refusal.invalid("name", _("A deck’s name cannot have control characters."))
    return name or _("Untitled deck")


@transaction.atomic
def create(user: User, name: str = "", text: str = "") -> Deck:
    """Without a name, the deck takes the text's title."""
    reading = read(text)
    name = checked_name(name or reading.title)
    # Lock the user, so that two saves at once cannot both pass the limit.
    User.objects.select_for_update().get(pk=user.pk)
    if settings.PARLOUR_RATE_LIMITS and decks_of(user.pk).count() >= MAX_DECKS:
        message = _("You can keep %(max)d decks. Delete one to make room.") % {"max": MAX_DECKS}
        raise Refusal("too_many_decks", message)
    return Deck.objects.create(
        owner=user, game=GAME, name=name, text=deck_text.as_lines(reading.cards)
    )


def change(deck: Deck, name: str | None = None, text: str | None = None) -> Deck:
    changes: dict[str, object] = {"updated_at": timezone.now()}
    if name is not None:
        changes["name"] = checked_name(name)
    if text is not None:
        changes["text"] = deck_text.as_lines(read(text).cards)
    # Saving the whole row could undo another tab's change, or bring back a deck that it deleted.
    Deck.objects.filter(pk=deck.pk).update(**changes)
    vars(deck).update(changes)
    return deck


def copy(deck: Deck) -> Deck:
    pattern = _("%(name)s (copy)")
    room = MAX_NAME_LENGTH - len(pattern % {"name": ""})
    name = deck.name if len(deck.name) <= room else deck.name[: room - 1] + "…"
    return create(deck.owner, pattern % {"name": name}, deck.text)
