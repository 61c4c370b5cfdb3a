import sys
from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any, NoReturn

from django.core.management.base import BaseCommand, CommandParser
from msgspec.structs import replace

from config.workbench.tracebacks import authors_traceback
from games.engine import all_games
from games.engine.catalog import is_newer_built_in, plugins
from games.engine.conformance import NoGame, Nonconformance, check_game, check_slow_bots, load_game
from games.engine.conformance.sources import find_source
from games.engine.game import AnyGame
from games.engine.plugins import SLUG

FAULTY = 1
UNKNOWN = 2
MAX_GAMES = 100_000


def game_count(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MAX_GAMES):
        raise ArgumentTypeError(f"give a number from 1 to {MAX_GAMES}")
    return int(text)


def _is_slug(name: str) -> bool:
    """An installed game comes before a folder of the same name, for which there is ./NAME.

    A newer built-in game does not, since an author may have had the name first.
    """
    comes_first = name in all_games() and not is_newer_built_in(name)
    return SLUG.fullmatch(name) is not None and (comes_first or not Path(name).exists())


class Command(BaseCommand):
    help = "Plays a game at random, and checks that its rules keep the contract."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "game",
            nargs="?",
            default=".",
            help="An installed game's slug, a rules file or its folder (default: this folder).",
        )
        parser.add_argument(
            "--games", type=game_count, default=20, help="How many to play (default: %(default)s)."
        )

    def handle(self, *, game: str, games: int, **options: Any) -> None:
        rules, path = self._installed(game) if _is_slug(game) else self._from_files(game)
        slug = rules.slug
        try:
            positions = check_game(rules, games)
            check_slow_bots(rules)
        except Nonconformance as fault:
            told = Nonconformance(fault.problem, replace(fault.playout, path=path))
            self.stdout.write(f"{slug} breaks the contract.\n\n{told}")
            sys.exit(FAULTY)
        self.stdout.write(f"{slug} keeps the contract (games: {games}, positions: {positions}).")

    def _installed(self, slug: str) -> tuple[AnyGame, str]:
        if slug not in all_games():
            self._explain_absence(slug)
        return all_games()[slug], ""

    def _from_files(self, path: str) -> tuple[AnyGame, str]:
        """Return the game and its file."""
        folder = Path.cwd()
        try:
            source = find_source(path)
            folder = source.folder
            return load_game(path), str(source.file)
        except (Exception, SystemExit) as error:
            self.stderr.write(authors_traceback(error, folder))
            sys.exit(UNKNOWN if isinstance(error, NoGame) else FAULTY)

    def _explain_absence(self, slug: str) -> NoReturn:
        left_out = plugins().left_out
        for _, line in left_out:
            self.stderr.write(line)
        if slug in dict(left_out):
            sys.exit(FAULTY)
        self.stderr.write(
            f"No game has the slug {slug!r}. Give the path of its rules, install its package "
            f"beside Parlour, or choose from {', '.join(all_games())}."
        )
        sys.exit(UNKNOWN)
