import sys
from argparse import ArgumentTypeError
from typing import Any, NoReturn

from django.core.management.base import BaseCommand, CommandParser

from games.engine import all_games
from games.engine.catalog import plugins
from games.engine.conformance import Nonconformance, check_game, check_slow_bots

FAULTY = 1
UNKNOWN = 2
MAX_GAMES = 100_000


def game_count(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MAX_GAMES):
        raise ArgumentTypeError(f"give a number from 1 to {MAX_GAMES}")
    return int(text)


class Command(BaseCommand):
    help = "Plays a game at random, and checks that its rules keep the contract."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="An installed game, such as dice.")
        parser.add_argument(
            "--games", type=game_count, default=20, help="How many to play (default: %(default)s)."
        )

    def handle(self, *, slug: str, games: int, **options: Any) -> None:
        if slug not in all_games():
            self._explain_absence(slug)
        try:
            positions = check_game(slug, games)
            check_slow_bots(slug)
        except Nonconformance as fault:
            self.stdout.write(f"{slug} breaks the contract.\n\n{fault}")
            sys.exit(FAULTY)
        self.stdout.write(f"{slug} keeps the contract (games: {games}, positions: {positions}).")

    def _explain_absence(self, slug: str) -> NoReturn:
        left_out = plugins().left_out
        for _, line in left_out:
            self.stderr.write(line)
        if slug in dict(left_out):
            sys.exit(FAULTY)
        self.stderr.write(
            f"No game has the slug {slug!r}. Install its package beside Parlour, or choose from "
            f"{', '.join(all_games())}."
        )
        sys.exit(UNKNOWN)
