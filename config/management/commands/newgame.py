import re
from pathlib import Path
from string import Template
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.engine import all_games
from games.engine.plugins import slug_objection

TEMPLATES = Path(__file__).parents[2] / "new_game"
NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*([ _-][A-Za-z0-9]+)*")


class Command(BaseCommand):
    help = "Writes a package with a small working game and its test, in a new folder."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help='Such as "High Roller" or high-roller.')

    def handle(self, *, name: str, **options: Any) -> None:
        if not NAME.fullmatch(name):
            raise CommandError(
                f"{name!r} will not do. Start with a letter, and use only A to Z, digits and "
                "single spaces, hyphens or underscores. You can change the title afterwards."
            )
        words = re.split("[ _-]", name)
        slug, folder = "_".join(words).lower(), Path("-".join(words).lower())
        if objection := slug_objection(slug, all_games()):
            raise CommandError(f"Choose another name: {objection}")
        title = " ".join(word[0].upper() + word[1:] for word in words)
        try:
            _write(folder, slug, title)
        except FileExistsError:
            raise CommandError(f"{folder} already exists. Nothing was written.") from None
        except OSError as error:
            raise CommandError(f"Cannot write {folder}: {error.strerror}.") from None
        self.stdout.write(
            f"Wrote {title} to {folder}. Its rules are in parlour_{slug}/rules.py. Next:\n\n"
            f"  parlour dev {folder}\n  parlour checkgame {folder}\n\n"
            f"To put it on your site:\n\n  pip install -e ./{folder}\n  parlour serve"
        )


def _write(folder: Path, slug: str, title: str) -> None:
    # The prefix keeps a game called "random" from hiding another module.
    package = f"parlour_{slug}"
    names = {"slug": slug, "title": title, "package": package, "folder": folder}
    folder.mkdir()
    for template in TEMPLATES.rglob("*.template"):
        place = template.relative_to(TEMPLATES).with_suffix("")
        path = folder.joinpath(*(package if part == "package" else part for part in place.parts))
        path.parent.mkdir(exist_ok=True)
        path.write_text(Template(template.read_text("utf-8")).substitute(names), "utf-8")
