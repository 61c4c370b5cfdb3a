"""Writes the game so far as a test for pytest."""

from pprint import pformat
from textwrap import indent
from typing import Any

from msgspec.json import decode

from config.workbench.messages import Position, Step
from config.workbench.playthrough import Playthrough

WIDTH = 88


def as_test(now: Playthrough) -> str:
    """The steps up to the one that is showing, and what each viewer sees after them.

    If the next step fails, the test ends with it, and so fails until the rules are mended.
    """
    game, table, position = now.game, now.table, now.position
    assert game is not None and table is not None and position is not None
    ends_in_failure = now.at == len(now.reached) - 1 < len(now.steps)
    steps = now.steps[: now.at + ends_in_failure]
    arguments = {
        "seats": table.seats,
        "options": position.options,
        "loadouts": position.loadouts,
        "key": table.key,
    }
    given = "".join(f"    {name}={value!r},\n" for name, value in arguments.items() if value)
    body = [
        f"match = Match.start(\n    load_game({game.file!r}),\n{given})",
        *(f"match = match.{_call(step, at)}" for at, step in enumerate(steps)),
        *([] if ends_in_failure else ["", *_assertions(position)]),
    ]
    has_time_outs = any(step.cause == "timeout" for step in steps)
    name = f"test_{game.slug.replace('-', '_')}_to_step_{len(steps)}"
    return (
        ("from random import Random\n\n" if has_time_outs else "")
        + "from games.engine import Match\nfrom games.engine.conformance import load_game\n\n\n"
        + f"def {name}():\n{indent(chr(10).join(body), '    ')}\n"
    )


def _call(step: Step, at: int) -> str:
    if step.cause == "timeout":
        return f"time_out({step.seat}, Random({at}))"
    if step.cause == "resign":
        return f"forfeit({step.seat})"
    return f"play({step.seat}, {step.move!r})"


def _assertions(position: Position) -> list[str]:
    *seats, public = [decode(frame) for frame in position.frames]
    views = {seat: own["view"] for seat, own in enumerate(seats) if own["view"] != public["view"]}
    return [
        _equality("match.frame(None)['view']", public["view"]),
        *(_equality(f"match.frame({seat})['view']", view) for seat, view in views.items()),
        _equality("sorted(match.prompts)", sorted(position.prompts)),
        _equality("match.frame(None)['outcome']", public["outcome"]),
    ]


def _equality(subject: str, value: Any) -> str:
    line = f"assert {subject} {'is' if value is None else '=='} {value!r}"
    if len(line) <= WIDTH:
        return line
    spelled = pformat(value, width=WIDTH - 8, compact=True, sort_dicts=False)
    return f"assert {subject} == (\n{indent(spelled, '    ')}\n)"
