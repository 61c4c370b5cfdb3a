"""The small drawings that pages share."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html

register = template.Library()

SEAT_COLOURS = 8


@register.simple_tag
def icon(name: str) -> str:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"></use></svg>',
        static("frontend/img/icons.svg"),
        name,
    )


@register.simple_tag
def avatar(name: str, seat: int | None = None, bot: str | None = None) -> str:
    """A counter with an initial, in the seat's colour, or away from a table in the name's own."""
    colour = sum(map(ord, name)) if seat is None else seat
    return format_html(
        '<span class="avatar seat-{}" aria-hidden="true">{}</span>',
        colour % SEAT_COLOURS,
        icon("bot") if bot else name[:1].upper(),
    )
