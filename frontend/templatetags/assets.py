"""What a page needs to load its scripts, and to hand them data."""

from typing import Any

from django import template
from django.core.serializers.json import DjangoJSONEncoder
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join, json_script
from django.utils.safestring import mark_safe

from frontend import boards
from frontend.assets import addresses, sources

register = template.Library()

register.simple_tag(sources.version, name="site_version")
register.simple_tag(addresses.catalogue_url)


@register.simple_tag
def import_map() -> str:
    return format_html('<script type="importmap">{}</script>', mark_safe(addresses.import_map()))


@register.simple_tag
def preload_board(game: boards.ShownGame) -> str:
    links = [
        ("modulepreload", "script", url) if url.endswith(".js") else ("preload", "style", url)
        for url in map(static, boards.files_to_preload(game))
    ]
    return format_html_join("", '<link rel="{}" as="{}" href="{}">', links)


class ShortJSONEncoder(DjangoJSONEncoder):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{**options, "ensure_ascii": False, "separators": (",", ":")})


@register.filter
def short_json_script(value: Any) -> str:
    """Like `json_script`, which would spend six bytes on each Russian or Chinese letter."""
    return json_script(value, encoder=ShortJSONEncoder)
