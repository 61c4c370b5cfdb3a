"""Starts the process that runs the rules, asks it things, and ends it."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from msgspec import ValidationError
from msgspec.json import decode, encode

from config.workbench.messages import Failure, Reason, Reply, Request

T = TypeVar("T")

SITE_SETTINGS = ("PARLOUR_", "DJANGO_", "DATABASE_URL", "REDIS_URL")


class Failed(Exception):
    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.reason.message)
        self.failure = failure


class Stopped(Exception):
    """The process was ended on purpose, for a reload or at the exit."""


class RulesProcess:
    def __init__(self, data_folder: Path) -> None:
        self._data_folder = data_folder
        self._process: subprocess.Popen[bytes] | None = None

    def restart(self) -> None:
        self.stop()
        # -P keeps the current folder's files from hiding other modules. A session of its own keeps
        # Ctrl+C from reaching the rules.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "config.workbench.runner", str(self._data_folder)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=_environment(self._data_folder),
            start_new_session=True,
        )

    @property
    def has_crashed(self) -> bool:
        process = self._process
        return process is not None and process.poll() is not None

    def ask(self, request: Request, answer_type: type[T]) -> T:
        """Wait for the answer. The process holds itself to a time limit."""
        process = self._process
        if process is None:
            raise Stopped
        requests, replies = process.stdin, process.stdout
        assert requests is not None and replies is not None
        with suppress(OSError):
            requests.write(encode(request) + b"\n")
            requests.flush()
        line = replies.readline()
        if process is not self._process:
            raise Stopped
        if not line.endswith(b"\n"):
            text = (
                "The rules crashed Python, ended it, or ran too long and could not be interrupted "
                f"(exit status {process.wait()}). The terminal may show where."
            )
            raise Failed(Failure("error", Reason(text)))
        reply = decode(line, type=Reply)
        if reply.failure:
            raise Failed(reply.failure)
        try:
            return decode(reply.answer, type=answer_type)
        except ValidationError as error:
            text = f"The rules gave a value of the wrong type: {error}"
            raise Failed(Failure("error", Reason(text))) from None

    def stop(self) -> None:
        """Any thread may call this. One that is waiting in `ask` then gets `Stopped`."""
        process, self._process = self._process, None
        if process:
            process.kill()
            process.wait()


def _environment(data_folder: Path) -> dict[str, str]:
    """This process's environment and import path, with nothing that leads to a real site."""
    kept = {name: text for name, text in os.environ.items() if not name.startswith(SITE_SETTINGS)}
    return {
        **kept,
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
        "PARLOUR_DATA_DIR": str(data_folder),
        "PARLOUR_ENV_FILE": os.devnull,
    }
