import re
import shutil
from pathlib import Path
from string import Template
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.engine import all_games, catalog
from games.engine.conformance import NoGame, load_game
from games.engine.plugins import slug_objection

TEMPLATES = Path(__file__).parents[2] / "new_game"
NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*([ _-][A-Za-z0-9]+)*")
# These are the sample game itself, and so are left out around an author's own rules.
SAMPLE_FILES = ("rules.py.template", "test_holding.py.template")


class Command(BaseCommand):
    help = "Writes a package with a small working game, or with your rules file, in a new folder."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        wanted = parser.add_mutually_exclusive_group(required=True)
        wanted.add_argument("name", nargs="?", help='Such as "High Roller" or high-roller.')
        wanted.add_argument(
            "--from", dest="file", type=Path, help="A game in one file, to copy into the package."
        )

    def handle(self, *, name: str | None, file: Path | None, **options: Any) -> None:
        slug, title, rules = _game_in(file) if file else _sample_named(name or "")
        taken = [other for other in all_games() if not catalog.is_newer_built_in(other)]
        if objection := slug_objection(slug, taken):
            raise CommandError(f"Choose another name: {objection}")
        folder = Path(slug.replace("_", "-"))
        # The prefix keeps a game called "random" from hiding another module.
        package = f"parlour_{slug.replace('-', '_')}"
        names = {"slug": slug, "title": title, "package": package, "rules": rules}
        try:
            _write(folder, names, file)
        except FileExistsError:
            raise CommandError(f"{folder} already exists. Nothing was written.") from None
        except OSError as error:
            raise CommandError(f"Cannot write {folder}: {error.strerror}.") from None
        self.stdout.write(
            f"Wrote {title} to {folder}. Its rules are in {package}/rules.py. Next:\n\n"
            f"  parlour dev {folder}\n  parlour checkgame {folder}\n\n"
            f"To put it on your site:\n\n  pip install -e ./{folder}\n  parlour serve"
        )
        if catalog.is_newer_built_in(slug):
            self.stdout.write(
                f"\nA built-in game has the slug {slug} too. Yours replaces it on a site that has "
                "never used it, and is left out on any other."
            )


def _sample_named(name: str) -> tuple[str, str, str]:
    """Return a slug, a title and the name of the game's class."""
    if not NAME.fullmatch(name):
        raise CommandError(
            f"{name!r} will not do. Start with a letter, and use only A to Z, digits and "
            "single spaces, hyphens or underscores. You can change the title afterwards."
        )
    words = re.split("[ _-]", name)
    title = " ".join(word[0].upper() + word[1:] for word in words)
    return "_".join(words).lower(), title, "Rules"


def _game_in(file: Path) -> tuple[str, str, str]:
    if file.is_dir():
        raise CommandError(f"{file} is a folder. Give the file that has the rules.")
    try:
        game = load_game(file)
    except NoGame as error:
        raise CommandError(str(error)) from None
    except Exception as error:
        raise CommandError(f"{file} does not load: {error}\n`parlour dev` shows where.") from None
    return game.slug, game.title, type(game).__name__


def _write(folder: Path, names: dict[str, str], rules_file: Path | None) -> None:
    package = names["package"]
    folder.mkdir()
    for template in TEMPLATES.rglob("*.template"):
        if rules_file and template.name in SAMPLE_FILES:
            continue
        place = template.relative_to(TEMPLATES).with_suffix("")
        path = folder.joinpath(*(package if part == "package" else part for part in place.parts))
        path.parent.mkdir(exist_ok=True)
        text = Template(template.read_text("utf-8")).substitute(names, folder=folder)
        path.write_text(text, "utf-8")
    if rules_file:
        shutil.copyfile(rules_file, folder / package / "rules.py")
