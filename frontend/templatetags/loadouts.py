"""The field in which a player chooses what to bring."""

from typing import Any

from django import template
from django.utils.html import format_html

from games.engine import all_games
from gameservers.models import GameSession
from lobby.decks import library, loadouts

register = template.Library()


@register.simple_tag(takes_context=True)
def usual_deck(context: template.RequestContext, slug: str) -> str:
    """A hidden field with the deck that `deck_choice` would begin with, if the game takes one."""
    choices = loadouts.choices(all_games()[slug], context.request.user.pk)
    key = next((choice.key for choice in choices if choice.is_legal), None)
    return format_html('<input type="hidden" name="deck" value="{}">', key) if key else ""


@register.inclusion_tag("decks/choice.html", takes_context=True)
def deck_choice(
    context: template.RequestContext,
    slug: str,
    session: GameSession | None = None,
    field_id: object = None,
) -> dict[str, Any]:
    """Shows nothing for a game without loadouts. For someone seated, it shows what they brought."""
    request, game = context.request, all_games().get(slug)
    choices = loadouts.choices(game, request.user.pk) if game else []
    legal = [choice for choice in choices if choice.is_legal]
    if seat := session and session.seat_of(request.user.pk):
        wanted = [choice for choice in legal if choice.text == seat.loadout]
    else:
        key = request.POST.get("deck") or request.GET.get("deck")
        wanted = [choice for choice in legal if choice.key == key] or legal
    return {
        "id": f"deck-{field_id or (session.id if session else slug)}",
        "was_asked_for": "deck" in request.GET,
        "has_editor": slug == library.GAME,
        "is_seated": bool(seat),
        "own": [choice for choice in choices if not choice.is_starter],
        "starters": [choice for choice in choices if choice.is_starter],
        "selected": wanted[0] if wanted else None,
    }
