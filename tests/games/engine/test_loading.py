"""Finding and loading a game that is not installed."""

import sys

import pytest
from django.core.management import call_command

from games.engine import IllegalMove
from games.engine.conformance import NoGame, load_game
from tests.support.servers.workbench import RULES, edited

PROJECT = '[project.entry-points."parlour.games"]\ncounting = "counting.rules:Counting"\n'
TITLED = edited('title = "Counting"', "title = TITLE")
WORDS = 'TITLE = "Counting"'


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes files in the current folder, and afterwards forgets the modules that they became."""

    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    yield write
    for name, module in list(sys.modules.items()):
        if str(getattr(module, "__dict__", {}).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]


@pytest.mark.parametrize(
    ("path", "files"),
    [
        (".", {"my game.v2.py": RULES, "notes.py": ""}),
        ("random.py", {"random.py": "from random import Random\n" + RULES}),
        ("games.py", {"games.py": RULES}),
        ("a.py", {"a.py": "from words import TITLE\n" + TITLED, "words.py": WORDS}),
        ("a.py", {"a.py": "from .words import TITLE\n" + TITLED, "words.py": WORDS}),
        ("a.py", {"a.py": RULES + "import b\nassert b.Move is Move", "b.py": "from a import Move"}),
        ("a.py", {"a.py": "from games.dice.rules import Dice as Other\n" + RULES}),
        ("json", {"json/__init__.py": WORDS, "json/rules.py": "from . import TITLE\n" + TITLED}),
        (
            ".",
            {
                "pyproject.toml": PROJECT.encode("utf-8-sig"),
                "src/counting/__init__.py": WORDS,
                "src/counting/rules.py": "from counting import TITLE\n" + TITLED,
            },
        ),
    ],
    ids=["folder", "stdlib", "ours", "sibling", "relative", "cycle", "other", "json", "src"],
)
def test_a_game_is_loaded_however_its_files_are_named(write, path, files):
    write(files)
    real = {name: sys.modules[name] for name in ("games", "json", "random")}
    assert load_game(path).title == "Counting"
    assert real.items() <= sys.modules.items()


@pytest.mark.parametrize(
    ("path", "files", "said"),
    [
        (".", {"notes.py": ""}, "no game in"),
        ("notes.txt", {"notes.txt": RULES}, "not a Python file"),
        (".", {"a.py": RULES, "b.py": RULES}, "Give the path of one: a.py, b.py"),
        ("a.py", {"a.py": RULES + "class More(Counting): slug = 'more'"}, "Counting, More"),
        ("a.py", {"a.py": RULES.encode("utf-16")}, "Save it as UTF-8"),
        (".", {"pyproject.toml": PROJECT}, "names the module counting.rules"),
        (".", {"pyproject.toml": "[project"}, "Cannot read"),
    ],
    ids=["none", "text", "two-files", "two-classes", "utf-16", "missing-module", "bad-project"],
)
def test_a_path_without_exactly_one_game_is_explained(write, path, files, said):
    write(files)
    with pytest.raises(NoGame, match=said):
        load_game(path)


def test_checkgame_takes_the_folder_that_newgame_wrote(write, capsys):
    call_command("newgame", "Pig")
    call_command("checkgame", "pig", games=1)
    assert "pig keeps the contract" in capsys.readouterr().out


def test_checkgame_prints_a_game_from_a_file_that_runs_into_the_fault(write, capsys):
    bad_time_out = "\n    def timeout_move(self, *given):\n        return Move(7)\n"
    write({"dice.py": edited('"counting"', '"dice"') + bad_time_out})
    with pytest.raises(SystemExit) as stopped:
        call_command("checkgame", "dice.py")
    assert stopped.value.code == 1
    with pytest.raises(IllegalMove, match="7 is unlucky"):
        exec(capsys.readouterr().out.split("To get there:")[1], {})


@pytest.mark.parametrize(
    ("path", "status", "said"),
    [("a.py", 1, 'File "a.py", line 1'), ("b.py", 2, "no file or folder")],
)
def test_checkgame_says_why_a_file_cannot_be_loaded(write, capsys, path, status, said):
    write({"a.py": "raise SystemExit"})
    with pytest.raises(SystemExit) as stopped:
        call_command("checkgame", path)
    assert stopped.value.code == status
    assert said in capsys.readouterr().err
