"""The process that runs an author's rules. It answers one line of JSON with another.

Each reload starts a new one, so nothing of the old code survives, and a crash harms nothing else.
"""

import _thread
import faulthandler
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import Any, BinaryIO

import msgspec
from msgspec import Raw
from msgspec.json import decode, encode

from config.workbench.messages import (
    Description,
    Emission,
    Failure,
    Load,
    Play,
    Position,
    Reason,
    Reply,
    Request,
    Start,
    Step,
    Table,
    Think,
)
from config.workbench.tracebacks import authors_traceback
from games.engine import BadSetup, IllegalMove, Match
from games.engine.conformance import NoGame, checks, layouts, load_game
from games.engine.conformance.faults import Fault
from games.engine.conformance.sources import find_source
from games.engine.game import AnyGame
from games.engine.layout import layout_of
from games.engine.sides import has_bots

STEP_TIMEOUT_SECONDS = 5
# Imports and searches may rightly take longer than a move.
LONG_TIMEOUT_SECONDS = 10
# Code that cannot be interrupted gets this much longer, and then the process ends.
EXIT_TIMEOUT_SECONDS = 3


class TookTooLong(BaseException):
    """This is not an `Exception`, so that the rules do not catch it by accident."""

    __module__ = "builtins"


class Runner:
    game: AnyGame
    table: Table

    def __init__(self) -> None:
        self.folder = Path.cwd()
        self.loadouts: list[str] | None = None
        self.matches: list[Match] = []

    def reply(self, request: Request) -> Reply:
        is_long = isinstance(request, Load | Think)
        try:
            with _time_limit(LONG_TIMEOUT_SECONDS if is_long else STEP_TIMEOUT_SECONDS):
                return Reply(Raw(encode(self._answer(request))))
        except BaseException as error:
            return Reply(failure=self._failure(request, error))

    def _answer(self, request: Request) -> Any:
        match request:
            case Load(path):
                return self._load(path)
            case Start(table):
                return self._start(table)
            case Play(at, step):
                after = _take(self.matches[at], step)
                position = _position(after, self.loadouts)
                self.matches[at + 1 :] = [after]
                return position
            case Think(at, seat, level):
                return self.matches[at].bot_move(seat, level, Random(f"{self.table.seed} {at}"))

    def _load(self, path: str) -> Description:
        source = find_source(path)
        self.folder = source.folder
        game = self.game = load_game(path)
        board, locale = game.board_folder(), game.locale_folder()
        return Description(
            slug=game.slug,
            title=str(game.title),
            file=str(source.file),
            min_seats=game.min_seats,
            max_seats=game.max_seats,
            has_bots=has_bots(game),
            options=game.options_schema()["properties"],
            starters={starter.slug: str(starter.title) for starter in game.starters},
            layout=None if board else layout_of(game),
            board_folder=str(board) if board else None,
            locale_folder=str(locale) if locale else None,
        )

    def _start(self, table: Table) -> Position:
        texts = {starter.slug: starter.text for starter in self.game.starters}
        loadouts = [texts[slug] for slug in table.starters] or None
        match = Match.start(self.game, table.seats, table.options, table.key, loadouts)
        position = _position(match, loadouts)
        self.table, self.loadouts, self.matches = table, loadouts, [match]
        return position

    def _failure(self, request: Request, error: BaseException) -> Failure:
        if isinstance(error, NoGame):
            return Failure("no_game", Reason(_printable(str(error))))
        if isinstance(error, BadSetup) or self._is_refusal(request, error):
            text = error.args[0] if error.args else ""
            return Failure("refused", Reason.of(text if isinstance(text, str) else str(text)))
        return Failure("error", Reason(_printable(authors_traceback(error, self.folder))))

    def _is_refusal(self, request: Request, error: BaseException) -> bool:
        if not (isinstance(request, Play) and isinstance(error, IllegalMove)):
            return False
        # If the seat owes a move, an illegal time-out move is a fault in the rules.
        step = request.step
        return step.cause != "timeout" or step.seat not in self.matches[request.at].prompts


def _take(match: Match, step: Step) -> Match:
    """`as_test` writes these same calls."""
    if step.cause == "timeout":
        return match.time_out(step.seat, Random(match.seq))
    if step.cause == "resign":
        return match.forfeit(step.seat)
    return match.play(step.seat, step.move)


def _position(match: Match, loadouts: list[str] | None) -> Position:
    owing = [seat for seat in range(match.seats) if seat in match.prompts]
    return Position(
        frames=[Raw(encode(match.frame(seat))) for seat in (*range(match.seats), None)],
        state=match.saved.state,
        prompts={seat: str(match.prompt_id(seat)) for seat in owing},
        forfeited=list(match.saved.forfeited),
        events=[Emission(event.public, event.private) for event in match.events],
        moves=list(match.moves),
        options=msgspec.to_builtins(match.options),
        teams=match.teams,
        loadouts=loadouts,
        fault=_fault(match),
    )


def _fault(match: Match) -> str:
    """These faults raise no error. A part that names the wrong field, for one, is not drawn."""
    try:
        checks.check_position(match)
        layouts.check_names(match.game)
        layouts.check_position(match)
    except Fault as fault:
        return str(fault)
    return ""


def _printable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


@contextmanager
def _time_limit(seconds: int) -> Iterator[None]:
    """Interrupt the block when its time is up, so that the traceback shows where it was."""

    def interrupt(*_: object) -> None:
        raise TookTooLong(f"This was stopped after {seconds} seconds. Is there an endless loop?")

    signal.signal(signal.SIGINT, interrupt)
    timer = threading.Timer(seconds, _interrupt_main_thread)
    timer.start()
    faulthandler.dump_traceback_later(seconds + EXIT_TIMEOUT_SECONDS, exit=True)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        timer.cancel()
        faulthandler.cancel_dump_traceback_later()


def _interrupt_main_thread() -> None:
    # Only a real signal ends a blocking call, and Windows cannot send one to a thread.
    if sys.platform == "win32":
        _thread.interrupt_main()
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Keep the pipes away from the rules, whose `print` then goes to the terminal."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return pipes


def main(empty_folder: str) -> None:
    requests, replies = _take_pipes()
    faulthandler.enable()
    # A .pyc file is taken for current if its source has the same size and the same second. So from
    # here on, they are sought where there are none.
    sys.pycache_prefix, sys.dont_write_bytecode = empty_folder, True
    runner = Runner()
    for line in requests:
        replies.write(encode(runner.reply(decode(line, type=Request))) + b"\n")
        replies.flush()


if __name__ == "__main__":
    main(sys.argv[1])
