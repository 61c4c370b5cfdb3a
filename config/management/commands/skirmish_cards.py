"""Writes what is derived from Skirmish's card classes: the browser's facts and the card list."""

import json
import re
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.text import slugify

from games import skirmish
from games.skirmish.cards import CARDS, Face
from games.skirmish.types import ROWS

GAME = Path(skirmish.__file__).parent
FACTS = GAME / "board" / "card" / "facts.js"
PICTURES = FACTS.parent / "art"
CARD_LIST = GAME.parent.parent / "docs" / "players" / "skirmish-cards.md"
NOTICE = "Written by `parlour skirmish_cards` from the classes in games/skirmish/cards."

# Found in the English text here, because the browser may only have a translation. words.js
# explains each one.
KEYWORDS = re.compile(
    r"\b(deploy|deathwish|doomed|disloyal|consume|boost|pierce|spawn|summon|armour|shield"
    r"|frost|fog|rain)"
)


class Command(BaseCommand):
    help = "Rewrites Skirmish's card facts for the browser, and its card list in the manual."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        if not CARD_LIST.parent.is_dir():
            raise CommandError("This command works only in a checkout of the source.")
        for path, text in generated().items():
            path.write_text(text, encoding="utf-8")
            self.stdout.write(f"Wrote {path}")


def generated() -> dict[Path, str]:
    return {FACTS: facts_module(), CARD_LIST: card_list()}


def picture(face: type[Face]) -> str | None:
    name = f"{slugify(face.name)}.svg"
    return name if (PICTURES / name).is_file() else None


def facts_module() -> str:
    return (
        f"// {NOTICE}\n"
        "// biome-ignore-all format: the command lays it out\n\n"
        'import { gettext } from "../../../engine/board/i18n.js";\n\n'
        '/** @type {Record<string, import("./types.js").Facts>} */\n'
        f"export const CARDS = {{\n{''.join(map(facts_entry, CARDS.values()))}}};\n"
    )


def facts_entry(face: type[Face]) -> str:
    fields = {
        "title": translated(face.name),
        "tier": json.dumps(face.tier),
        "token": json.dumps(face.tier == "token"),
        "power": json.dumps(face.power),
        "rows": json.dumps(face.rows),
        "text": translated(face.text),
        "keywords": json.dumps(sorted(set(KEYWORDS.findall(face.text.lower())))),
        "creates": json.dumps([made.name for made in face.creates]),
        "picture": json.dumps(picture(face)),
    }
    lines = "".join(f"    {key}: {value},\n" for key, value in fields.items())
    return f"  {json.dumps(face.name)}: {{\n{lines}  }},\n"


def translated(text: str) -> str:
    # The translation of an empty message is the catalogue's header.
    return f"gettext({json.dumps(text, ensure_ascii=False)})" if text else '""'


def card_list() -> str:
    return (
        f"# Skirmish cards\n\n<!-- {NOTICE} -->\n\n"
        "The [rules](skirmish.md) explain the keywords. The older name is the one used in the "
        "one-line form of a [deck](decks.md). Tokens are made by other cards, and no deck may "
        "hold one.\n\n"
        "| | Card | Tier | Power | Rows | Text | Older name |\n"
        f"|---|---|---|---|---|---|---|\n{''.join(map(card_row, CARDS.values()))}"
    )


def card_row(face: type[Face]) -> str:
    art = picture(face)
    folder = PICTURES.relative_to(GAME.parent.parent).as_posix()
    cells = [
        f'<img src="../../{folder}/{art}" alt="" width="40">' if art else "",
        face.name,
        face.tier,
        "special" if face.power is None else str(face.power),
        "any" if face.rows == ROWS else ", ".join(face.rows),
        face.text,
        face.older_name or "",
    ]
    return f"| {' | '.join(cells)} |\n"
