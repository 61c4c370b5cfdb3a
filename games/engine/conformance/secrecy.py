"""Looks for leaks: if two games differ only in a secret, a viewer must not tell them apart."""

from collections.abc import Callable
from typing import Any

from msgspec.json import decode, encode

from games.engine.chance import Chance
from games.engine.conformance.checks import viewers
from games.engine.conformance.faults import Fault, require
from games.engine.context import Context
from games.engine.game import Game
from games.engine.legality import is_legal, typed_texts
from games.engine.match import Match
from games.engine.takebacks import is_reversible, safe_moves_of
from games.engine.types import Rng

# How many of one step's draws are changed, each in a trial of its own.
DRAWS_TRIED = 8
REDEALS_TRIED = 3


class NudgedChance(Chance):
    """Gives the usual draws, except for one."""

    def __init__(self, key: bytes, count: int, nudged: int) -> None:
        super().__init__(key, count)
        self._nudged = nudged

    def _next(self, n: int) -> int:
        return (super()._next(n) + (self.count - 1 == self._nudged)) % n


def check_views(match: Match, rng: Rng) -> None:
    game = match.game
    if not game.has_secrets:
        shown = {encode((match.view(v), match.events_for(v))) for v in viewers(match)}
        require(len(shown) == 1, "`has_secrets` is False, but viewers are shown different things.")
        return
    require(
        type(game).redeal is not Game.redeal,
        "Say what is secret in `redeal`, or set `has_secrets = False` if nothing is.",
    )
    if match.outcome:
        return
    for viewer in viewers(match):
        other = game.redeal(match.copy_state(), viewer, rng)
        real, redealt = _knowledge(match, match.state, viewer), _knowledge(match, other, viewer)
        if real != redealt:
            raise Fault(
                f"The view or prompt of {_name(viewer)} leaks a secret: it changes with `redeal`.\n"
                + _first_difference(decode(real), decode(redealt))
            )


def _first_difference(before: Any, after: Any, path: str = "") -> str:
    if isinstance(before, dict) and isinstance(after, dict):
        for name in {**before, **after}:
            if before.get(name) != after.get(name):
                return _first_difference(before.get(name), after.get(name), f"{path}.{name}")
    return f"`{path.lstrip('.')}` was: {before!r:.400}\nIt became: {after!r:.400}"


def check_kept_secrets(before: Match, seat: int, after: Match, rng: Rng) -> None:
    """The events of a move must not depend on what was secret before it, and still is."""
    game, move = before.game, after.moves[0]
    for viewer in viewers(before) if game.has_secrets else ():
        other = game.redeal(before.copy_state(), viewer, rng)
        if (prompt := game.prompts(other).get(seat)) and is_legal(game, other, seat, prompt, move):
            context = Context(Chance(before.key, before.saved.draw_count))
            _compare(after, game.apply(other, seat, move, context), context, viewer)


def check_safe_move(before: Match, seat: int, after: Match, rng: Rng) -> None:
    """What a viewer knows after a move that is declared safe must not depend on any secret."""
    game, move = before.game, after.moves[0]
    if not (safe_moves_of(game) and is_reversible(before, seat, after)):
        return
    for viewer in viewers(before):
        other = game.redeal(before.copy_state(), viewer, rng)
        if (prompt := game.prompts(other).get(seat)) and is_legal(game, other, seat, prompt, move):
            context = Context(Chance(before.key, before.saved.draw_count))
            other = game.apply(other, seat, move, context)
            require(
                not game.outcome(other)
                and _knowledge(after, after.state, viewer) == _knowledge(after, other, viewer),
                f"`takebacks` calls {prompt.kind!r} safe, but this move shows {_name(viewer)} "
                "something that was secret.",
            )


def check_typed_secrets(before: Match, seat: int, after: Match, rng: Rng) -> None:
    """Text that a move has just put into the state as a secret must not be in its events."""
    if after.outcome or not after.game.has_secrets:
        return
    for text in map(encode, typed_texts(before.prompts[seat], after.moves[0])):
        if text in bytes(before.saved.state) or text not in bytes(after.saved.state):
            continue
        for viewer in viewers(after):
            told = [
                value
                for event in after.frame(viewer)["events"]
                for key, value in event.items()
                if key != "kind"
            ]
            if viewer == seat or text not in encode(told) or text in encode(after.view(viewer)):
                continue
            others = (
                after.game.redeal(after.copy_state(), viewer, rng) for _ in range(REDEALS_TRIED)
            )
            require(
                any(text in encode(other) for other in others),
                f"The events for {_name(viewer)} leak {text.decode()}, which seat {seat} typed and "
                "`redeal` treats as a secret.",
            )


def check_new_secrets(after: Match, step: Callable[[Context], Any], rng: Rng) -> None:
    """Check that events do not depend on a draw that the viewer is not shown.

    `step` returns the new state.
    """
    if not (after.game.has_secrets and after.draws):
        return
    first = after.draws[0].k
    drawn = list(range(first, after.saved.draw_count))
    rng.shuffle(drawn)
    for k in drawn[:DRAWS_TRIED]:
        context = Context(NudgedChance(after.key, first, k))
        other = step(context)
        for viewer in viewers(after):
            _compare(after, other, context, viewer)


def _compare(real: Match, other: Any, context: Context, viewer: int | None) -> None:
    if real.outcome or other == real.state or real.game.outcome(other):
        return
    if _knowledge(real, real.state, viewer) == _knowledge(real, other, viewer):
        told = encode(real.events_for(viewer))
        otherwise = encode([form for e in context.events if (form := e.shown_to(viewer))])
        require(
            told == otherwise,
            f"The events for {_name(viewer)} leak a secret: they tell apart two games that the "
            "view does not. If the step is meant to reveal it, show it in the view too.\n"
            f"One game:  {told.decode()}\nThe other: {otherwise.decode()}",
        )


def _knowledge(match: Match, state: Any, viewer: int | None) -> bytes:
    prompts = match.game.prompts(state)
    own = None if viewer is None else prompts.get(viewer)
    return encode({"view": match.game.view(state, viewer), "prompt": own, "asked": sorted(prompts)})


def _name(viewer: int | None) -> str:
    return "a spectator" if viewer is None else f"seat {viewer}"
