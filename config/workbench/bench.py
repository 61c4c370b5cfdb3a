"""Does what the author asks, replays the game after a reload, and lets the bots play."""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from config.workbench.messages import (
    Description,
    Failure,
    Load,
    Play,
    Position,
    Reason,
    Start,
    Step,
    Table,
    Think,
)
from config.workbench.playthrough import Playthrough, Problem, Reached, fitted
from config.workbench.rules_process import Failed, RulesProcess, Stopped
from games.engine import gettext_noop

BOT_DELAY_SECONDS = 0.5
OUT_OF_DATE = gettext_noop("That decision is no longer open.")
NOT_LOADED = gettext_noop("Mend the file first.")


class Refused(Exception):
    """Nothing was changed."""

    def __init__(self, code: str, reason: Reason) -> None:
        super().__init__(reason.message)
        self.code, self.reason = code, reason


class Bench:
    def __init__(self, path: str, data_folder: Path, loaded: Callable[[Description], None]) -> None:
        """`loaded` is called after each load that works, before any page hears of it."""
        self.path = path
        self._after_load = loaded
        self.now = Playthrough()
        self.version = 0
        self._rules = RulesProcess(data_folder)
        self._board_edits = 0
        self._is_closed = False
        self._busy = threading.RLock()
        self._changed = threading.Condition()

    def wait(self, version: int | None, seconds: float | None) -> tuple[int, Playthrough]:
        """Return the version and the game once that version has passed, or the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: self.version != version, seconds)
            return self.version, self.now

    def reload(self, board_edited: bool = False) -> None:
        # This comes before the lock, so that saving the file ends an endless loop at once.
        self._rules.stop()
        self._board_edits += board_edited
        with self._busy, suppress(Stopped):
            now = replace(self.now, loads=self.now.loads + 1, board_edits=self._board_edits)
            self._publish(self._replayed(now))

    def new_game(self, table: Table) -> None:
        """If the table has no seed, one is drawn."""
        with self._changing() as now:
            assert now.game is not None
            if not now.game.min_seats <= table.seats <= now.game.max_seats:
                raise Refused("invalid", Reason(gettext_noop("The game has no such table size.")))
            is_seed_fixed = bool(table.seed)
            table = fitted(replace(table, seed=table.seed or _random_seed()), now.game)
            now = replace(now, table=table, is_seed_fixed=is_seed_fixed, steps=(), wanted=0)
            started = self._started(now)
            if started.problem and started.problem.failure.kind == "refused":
                raise Refused("invalid", started.problem.failure.reason)
            self._publish(started)

    def take(self, step: Step, prompt: str | None) -> None:
        """Take a step from the position that is showing, in place of any later ones."""
        with self._changing() as now:
            position, needs_prompt = now.position, step.cause != "resign"
            if not position or (needs_prompt and position.prompts.get(step.seat) != prompt):
                raise Refused("stale_prompt", Reason(OUT_OF_DATE))
            after = self._stepped(now, step)
            if after.problem and after.problem.failure.kind == "refused":
                raise Refused("illegal_move", after.problem.failure.reason)
            self._publish(after)

    def go_to(self, step: int) -> None:
        with self._busy:
            self._publish(replace(self.now, wanted=min(step, len(self.now.steps))))

    def play_on(self) -> None:
        """Forget the steps after the one that is showing, so that the bots go on from there."""
        with self._changing() as now:
            if now.reached:
                self._publish(now.cut())

    def set_player(self, seat: int, level: str | None) -> None:
        with self._busy:
            now = self.now
            if level and now.game and not now.game.has_bots:
                raise Refused("invalid", Reason(gettext_noop("This game has no bots.")))
            bots = {own: kept for own, kept in {**now.bots, seat: level}.items() if kept}
            problem = None if now.problem and now.problem.during == "bot" else now.problem
            self._publish(replace(now, bots=bots, problem=problem))

    def run_bots(self) -> None:
        """Make each bot's move after a short delay, until the workbench closes."""
        while not self._is_closed:
            version, now = self.wait(None, 0)
            delay = None if now.bot_to_move is None else BOT_DELAY_SECONDS
            if self.wait(version, delay)[0] == version:
                with suppress(Refused), self._changing() as now:
                    if (seat := now.bot_to_move) is not None:
                        self._publish(self._after_bot(now, seat))

    def close(self) -> None:
        self._is_closed = True
        self._rules.stop()
        with self._busy:
            self._rules.stop()
            self._publish(self.now)

    @contextmanager
    def _changing(self) -> Iterator[Playthrough]:
        """Hold the lock, with a process that has the rules and every position."""
        with self._busy:
            try:
                if self.now.is_loaded and self._rules.has_crashed:
                    self._restart_after_crash()
                if not self.now.is_loaded:
                    raise Refused("not_loaded", Reason(NOT_LOADED))
                yield self.now
            except Stopped:
                raise Refused("stale_prompt", Reason(OUT_OF_DATE)) from None

    def _restart_after_crash(self) -> None:
        now = self.now
        # The step that crashed is not tried again, and neither is a start that did.
        played = now.steps[: max(0, len(now.reached) - 1)]
        again = self._replayed(replace(now, steps=played)) if now.reached else self._loaded(now)
        self._publish(replace(again, steps=now.steps, problem=again.problem or now.problem))

    def _replayed(self, now: Playthrough) -> Playthrough:
        now = self._loaded(now)
        if now.problem:
            return now
        now = self._started(now)
        if now.problem:
            return now
        reached = list(now.reached)
        try:
            for at, step in enumerate(now.steps):
                reached.append(Reached.new(self._rules.ask(Play(at, step), Position)))
        except Failed as failed:
            now = replace(now, problem=Problem("step", failed.failure))
        return replace(now, reached=tuple(reached))

    def _loaded(self, now: Playthrough) -> Playthrough:
        if self._is_closed:
            raise Stopped
        self._rules.restart()
        try:
            game = self._rules.ask(Load(self.path), Description)
        except Failed as failed:
            return replace(now, problem=Problem("load", failed.failure))
        self._after_load(game)
        table = fitted(now.table or Table(game.min_seats, _random_seed()), game)
        bots = now.bots if game.has_bots else {}
        return replace(now, game=game, table=table, bots=bots, problem=None)

    def _started(self, now: Playthrough) -> Playthrough:
        assert now.table is not None
        try:
            position = self._rules.ask(Start(now.table), Position)
        except Failed as failed:
            return replace(now, reached=(), problem=Problem("start", failed.failure))
        return replace(now, reached=(Reached.new(position),), problem=None)

    def _stepped(self, now: Playthrough, step: Step) -> Playthrough:
        """A step that fails is kept too, so that it is played once the file is mended."""
        at, now = now.at, now.cut()
        now = replace(now, steps=(*now.steps, step), wanted=at + 1)
        try:
            position = self._rules.ask(Play(at, step), Position)
        except Failed as failed:
            return replace(now, problem=Problem("step", failed.failure))
        except Stopped:
            return now
        return replace(now, reached=(*now.reached, Reached.new(position)))

    def _after_bot(self, now: Playthrough, seat: int) -> Playthrough:
        try:
            move: Any = self._rules.ask(Think(now.at, seat, now.bots[seat]), object)
        except Failed as failed:
            return replace(now, problem=Problem("bot", failed.failure, seat))
        after = self._stepped(now, Step(seat, "move", move))
        if after.problem and after.problem.failure.kind == "refused":
            text = f"It chose {move!r}, which was refused: {after.problem.failure.reason.phrase()}"
            return replace(now, problem=Problem("bot", Failure("error", Reason(text)), seat))
        return after

    def _publish(self, now: Playthrough) -> None:
        with self._changed:
            self.now = now
            self.version += 1
            self._changed.notify_all()


def _random_seed() -> str:
    return str(secrets.randbelow(900_000) + 100_000)
