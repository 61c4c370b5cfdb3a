"""The test game with typed moves, installed as a plug-in that has a translation."""

import os
from pathlib import Path

import polib

from tests.games.engine import form_games
from tests.support.plugins import declare
from tests.support.servers.server import ROOT

RUSSIAN = {
    "Type one word.": "Введите одно слово.",
    "“%(hint)s” gives the word away.": "«%(hint)s» выдаёт слово.",
}
FRAGILE = """

class Fragile(Clues):
    slug = "fragile"

    def move_error(self, state, seat, move):
        raise KeyError(state.word)
"""


def install_clues(folder):
    """Returns the environment in which a process finds the game."""
    messages = folder / "parlour_clues/locale/ru/LC_MESSAGES"
    messages.mkdir(parents=True)
    rules = Path(form_games.__file__).read_text() + FRAGILE
    (folder / "parlour_clues/__init__.py").write_text(rules)
    catalogue = polib.POFile()
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    catalogue.extend(polib.POEntry(msgid=text, msgstr=ru) for text, ru in RUSSIAN.items())
    catalogue.save_as_mofile(str(messages / "django.mo"))
    declare(folder, clues="parlour_clues:Clues", fragile="parlour_clues:Fragile")
    return {"PYTHONPATH": os.pathsep.join(map(str, (folder, ROOT)))}
