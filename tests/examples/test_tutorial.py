"""The manual's tutorial and its page on layouts, run as they are printed."""

import json
import re

from games.engine import get_game
from games.engine.layout.whole import read
from tests.support.plugins import pip_install, visible
from tests.support.servers.server import ROOT, run_parlour


def blocks(page, language):
    text = (ROOT / "docs/authors" / page).read_text()
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_tutorials_game_passes_its_check_and_fails_it_without_an_origin(tmp_path):
    rules = "\n".join(blocks("tutorial.md", "python"))
    for text, status, said in [
        (rules, 0, "keeps the contract"),
        (rules.replace('origin="start",', ""), 1, "cannot tell the moves"),
    ]:
        (tmp_path / "drift.py").write_text(text)
        done = run_parlour(tmp_path / "data", "checkgame", "drift.py", "--games", 5, cwd=tmp_path)
        assert (done.returncode, said in done.stdout) == (status, True), done.stdout + done.stderr


def test_the_tutorials_game_becomes_a_package_that_installs(tmp_path):
    (tmp_path / "drift.py").write_text("\n".join(blocks("tutorial.md", "python")))
    done = run_parlour(tmp_path / "data", "newgame", "--from", "drift.py", cwd=tmp_path)
    assert "pip install -e ./drift" in done.stdout, done.stderr
    assert [path.name for path in tmp_path.glob("drift/tests/*")] == ["test_rules.py"]
    with visible(pip_install(tmp_path / "drift", tmp_path / "installed")["PYTHONPATH"]):
        assert get_game("drift").title == "Drift"


def test_the_example_layout_is_the_same_in_python_and_in_json():
    names = {}
    exec(blocks("layouts.md", "python")[0], names)
    assert read(json.loads(blocks("layouts.md", "json")[0])) == names["layout"].description
