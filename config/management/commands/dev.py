import signal
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from config.env import variables
from config.env.variables import BadSetting
from config.workbench import site
from config.workbench.bench import Bench
from config.workbench.watching import needs_new_page, saves
from games.engine.conformance.sources import NoGame, find_source

DEFAULT_PORT = 8092
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP")


class Command(BaseCommand):
    help = "Opens a game that you are writing on a workbench, which reloads it when you save."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "path",
            nargs="?",
            default=".",
            help="A rules file, or a folder that newgame wrote (default: the current folder).",
        )
        parser.add_argument(
            "--port", default=str(DEFAULT_PORT), help="Port to listen on (default: %(default)s)."
        )

    def handle(self, *, path: str, port: str, **options: Any) -> None:
        if settings.configured:
            raise CommandError("Run this as `parlour dev`, which leaves a site's settings alone.")
        site.configure()
        for name in STOP_SIGNALS:
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), signal.default_int_handler)
        try:
            with suppress(KeyboardInterrupt):
                self._run(path, variables.port("--port", port))
        except (BadSetting, NoGame) as error:
            raise CommandError(str(error)) from None

    def _run(self, given: str, port: int) -> None:
        source = find_source(given)
        path = Path(given).expanduser().resolve()
        with ExitStack() as stack:
            data_folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="parlour-dev-"))
            bench = Bench(str(path), Path(data_folder), site.use_translations)
            stack.callback(bench.close)
            server = stack.enter_context(site.open_server(port, bench))
            stop = threading.Event()
            saved = saves({source.folder, path}, stop)
            # The watch begins before the first load, so that no save falls between them.
            next(saved)
            bench.reload()
            if (problem := bench.now.problem) and problem.failure.kind == "no_game":
                raise NoGame(problem.failure.reason.message)
            watcher = threading.Thread(target=_reload_on_save, args=(bench, saved), daemon=True)
            watcher.start()
            stack.callback(watcher.join)
            stack.callback(stop.set)
            threading.Thread(target=bench.run_bots, daemon=True).start()
            self.stdout.write(
                f"The workbench is running at http://{site.HOST}:{port}\n\n"
                f"Saving {source.file} reloads the game.\n\nPress Ctrl+C to stop."
            )
            self.stdout.flush()
            server.serve_forever()


def _reload_on_save(bench: Bench, saved: Iterator[set[Path]]) -> None:
    for files in saved:
        edited = not files or any(map(needs_new_page, files))
        # Each has a thread, so that the next save can interrupt a replay that never ends.
        threading.Thread(target=bench.reload, args=(edited,), daemon=True).start()
