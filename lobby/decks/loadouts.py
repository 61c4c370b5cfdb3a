"""What a user can bring to a game that takes a loadout: their own decks, and its starters."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.refusal import Refusal
from games.engine.game import AnyGame
from lobby.decks.models import Deck


class Choice(NamedTuple):
    key: str
    title: str
    text: str
    is_starter: bool
    is_legal: bool = True


def choices(game: AnyGame, user_id: int | None) -> list[Choice]:
    """The user's decks, the last saved first, and then the starters."""
    if not game.starters:
        return []
    decks = Deck.objects.filter(owner=user_id or 0, game=game.slug).order_by("-updated_at")
    own = [
        Choice(str(deck.pk), deck.name, deck.text, False, not game.loadout_errors(deck.text))
        for deck in decks
    ]
    return own + [Choice(one.slug, _(one.title), one.text, True) for one in game.starters]


def chosen(game: AnyGame | None, user_id: int | None, key: str | None) -> str | None:
    """The text of the choice with this key, or None if nothing was chosen."""
    if not (game and key):
        return None
    for choice in choices(game, user_id):
        if choice.key != key:
            continue
        if not choice.is_legal:
            raise Refusal.invalid("deck", _("That deck is still a draft. Choose another."))
        return choice.text
    raise Refusal.invalid("deck", _("That deck no longer exists. Choose another."))
