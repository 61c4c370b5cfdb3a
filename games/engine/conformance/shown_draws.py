"""Checks that events show draws as the layout says, or Verify would fail an honest game."""

from typing import Any

from games.engine.chance import Draw
from games.engine.conformance.faults import require
from games.engine.conformance.shown import as_key, as_list, read
from games.engine.layout import ShowsDeal, ShowsRoll
from games.engine.layout.whole import declared_by
from games.engine.match import Match


def check_shown_draws(match: Match) -> None:
    layout = declared_by(match.game)
    declared = layout.description.draws if layout else {}
    frames = [match.frame(seat) for seat in range(match.seats)] if declared else []
    for seat, frame in enumerate(frames):
        _check_frame(match, declared, seat, frame)
    # An event without its field stands for a hidden draw, so a misspelt field would check nothing.
    events = [event for frame in frames for event in frame["events"] if event["kind"] in declared]
    for kind in {event["kind"] for event in events}:
        field = declared[kind].field
        require(
            any(read(event, field) is not None for event in events if event["kind"] == kind),
            f"By the layout's `draws`, {kind!r} shows a draw, but no seat is shown `{field}`.",
        )


def _check_frame(
    match: Match, declared: dict[str, ShowsRoll | ShowsDeal], seat: int, frame: dict[str, Any]
) -> None:
    kinds = {_kind_of(shows) for shows in declared.values()}
    draws = [draw for draw in match.draws if draw.kind in kinds]
    events = [event for event in frame["events"] if event["kind"] in declared]
    require(
        [draw.kind for draw in draws] == [_kind_of(declared[event["kind"]]) for event in events],
        f"By the layout's `draws`, each of the draws {[draw.kind for draw in draws]} needs one "
        f"event, but seat {seat} is sent {[event['kind'] for event in events]}.",
    )
    for draw, event in zip(draws, events, strict=True):
        shows, where = declared[event["kind"]], f"By the layout's `draws`, {event['kind']!r}"
        require(_has_inputs(draw, shows), f"{where} is not a {draw.kind} of {draw.inputs!r:.200}.")
        due = _unordered(_share_of(draw, shows, seat))
        shown = {shows.field: read(event, shows.field)}
        if shows.view and event is frame["events"][-1]:
            shown[f"view.{shows.view}"] = read(frame["view"], shows.view)
        for field, value in shown.items():
            require(
                value is None or _unordered(value) == due,
                f"{where} shows seat {seat} {due}, but `{field}` has {value!r:.200}.",
            )


def _kind_of(shows: ShowsRoll | ShowsDeal) -> str:
    return "roll" if isinstance(shows, ShowsRoll) else "shuffle"


def _has_inputs(draw: Draw, shows: ShowsRoll | ShowsDeal) -> bool:
    if isinstance(shows, ShowsRoll):
        return bool(draw.inputs["sides"] == shows.sides)
    return [*map(as_key, draw.inputs)] == [*map(as_key, shows.deck)]


def _share_of(draw: Draw, shows: ShowsRoll | ShowsDeal, seat: int) -> Any:
    if isinstance(shows, ShowsRoll):
        return draw.result
    return draw.result[seat * shows.count : (seat + 1) * shows.count]


def _unordered(value: Any) -> list[str]:
    return sorted(map(as_key, as_list(value)))
