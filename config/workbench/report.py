"""Tells the page how things stand, in its language. `static/types.js` has the same shapes."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from msgspec.json import decode

from config.workbench.messages import Description, Position, Reason
from config.workbench.playthrough import Playthrough, Problem
from games.engine.loadouts import translated
from gameservers.layouts import catalogue_in, translated_layout

MAX_INLINE_LENGTH = 40


def report(now: Playthrough) -> dict[str, Any]:
    position, at = now.position, now.at
    before = now.reached[at - 1] if at else None
    return {
        "loads": now.loads,
        "boardEdits": now.board_edits,
        "game": now.game and _game(now.game),
        "isLoaded": now.is_loaded,
        "table": now.table,
        "isSeedFixed": now.is_seed_fixed,
        "bots": now.bots,
        "botsMayPlay": now.bots_may_play,
        "problem": now.problem and _problem(now.problem),
        "steps": now.steps,
        "reached": [
            {"id": each.id, "events": each.position.events, "moves": each.position.moves}
            for each in now.reached
        ],
        "at": at,
        "position": position
        and {
            "frames": position.frames,
            "framesBefore": before and before.position.frames,
            "prompts": position.prompts,
            "forfeited": position.forfeited,
            "options": position.options,
            "teams": position.teams,
            "fault": position.fault,
            "texts": _texts(position),
            "textsBefore": before and _texts(before.position),
        },
    }


def in_words(reason: Reason) -> str:
    return translated(reason.phrase(), _) if reason.message else ""


def _game(game: Description) -> dict[str, Any]:
    slug = game.slug if game.board_folder else "engine"
    return {
        "title": _(game.title),
        "file": str(Path(*Path(game.file).parts[-2:])),
        "minSeats": game.min_seats,
        "maxSeats": game.max_seats,
        "hasBots": game.has_bots,
        "options": {name: _option(name, schema) for name, schema in game.options.items()},
        "starters": {slug: _(title) for slug, title in game.starters.items()},
        "folder": f"{settings.STATIC_URL}games/{slug}/board/",
        "hasOwnBoard": game.board_folder is not None,
        "layout": game.layout and translated_layout(game.layout, catalogue_in(game.locale_folder)),
    }


def _option(name: str, schema: dict[str, Any]) -> dict[str, Any]:
    values = schema.get("enum", ())
    return {
        **schema,
        "title": _(schema["title"]) if schema.get("title") else name.replace("_", " ").capitalize(),
        "description": _(schema["description"]) if schema.get("description") else "",
        "labels": [
            _(value) if value and isinstance(value, str) else str(value) for value in values
        ],
    }


def _problem(problem: Problem) -> dict[str, Any]:
    failure = problem.failure
    is_refusal = failure.kind == "refused"
    return {
        "during": problem.during,
        "seat": problem.seat,
        "isRefusal": is_refusal,
        "text": in_words(failure.reason) if is_refusal else failure.reason.message,
    }


def _texts(position: Position) -> list[str]:
    """The state and then each view, spelled here because a browser would round large numbers."""
    values = [decode(position.state), *(decode(frame)["view"] for frame in position.frames)]
    return ["\n".join(_lines(value)) for value in values]


def _lines(value: Any) -> Iterator[str]:
    """Each field starts a line, so that the page can mark the ones that a step changed."""
    if not _has_parts(value):
        yield repr(value)
        return
    for name, part in value.items() if isinstance(value, dict) else enumerate(value):
        if _has_parts(part) and len(repr(part)) > MAX_INLINE_LENGTH:
            yield f"{name}:"
            yield from (f"  {line}" for line in _lines(part))
        else:
            yield f"{name}: {part!r}"


def _has_parts(value: Any) -> bool:
    """A list of plain values reads best on one line, however long."""
    if isinstance(value, list):
        return any(isinstance(item, list | dict) for item in value)
    return isinstance(value, dict) and bool(value)
