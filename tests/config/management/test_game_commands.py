import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from games.engine import IllegalMove
from games.engine.conformance import Nonconformance, check_game
from tests.games.engine import test_conformance as planted
from tests.support.plugins import declare, pip_install, visible
from tests.support.servers.server import environment, run_parlour


@pytest.mark.parametrize(
    ("fault", "problem"),
    [
        ("LeaksInAView", "view or prompt of a spectator leaks"),
        ("LeaksAnOldSecretInAnEvent", "The events for"),
        ("AsksNobody", "dead end"),
        ("MakesItsOwnChance", "context.chance"),
        ("StoresATupleAsAList", "does not survive storage"),
        ("TimesOutIllegally", "time-out move of seat 0 is not legal"),
    ],
)
def test_checkgame_prints_a_planted_fault_and_a_short_game(tmp_path, capsys, fault, problem):
    declare(tmp_path, high_card=f"{planted.__name__}:{fault}")
    with visible(tmp_path), pytest.raises(SystemExit) as stopped:
        call_command("checkgame", "high_card")
    said, game = capsys.readouterr().out.split("To get there:")
    assert stopped.value.code == 1
    assert problem in said
    assert "Match.start('high_card'" in game
    assert game.count("match.play(") <= 4


def test_the_game_that_checkgame_prints_runs_into_the_fault(tmp_path):
    declare(tmp_path, high_card=f"{planted.__name__}:TimesOutIllegally")
    with visible(tmp_path):
        with pytest.raises(Nonconformance) as caught:
            check_game("high_card")
        with pytest.raises(IllegalMove):
            exec(str(caught.value).split("To get there:")[1], {})


@pytest.mark.parametrize(
    ("slug", "status", "said"), [("gone", 1, "cannot be imported"), ("chess", 2, "choose from")]
)
def test_checkgame_says_why_a_game_is_missing(tmp_path, capsys, slug, status, said):
    declare(tmp_path, gone="not_there:Rules")
    with visible(tmp_path), pytest.raises(SystemExit) as stopped:
        call_command("checkgame", slug)
    assert stopped.value.code == status
    assert said in capsys.readouterr().err


def test_newgame_writes_a_package_that_installs_and_passes_its_checks(tmp_path):
    data, project = tmp_path / "data", tmp_path / "high-roller"
    done = run_parlour(data, "newgame", "High Roller", cwd=tmp_path)
    assert "Next:\n\n  parlour dev high-roller\n" in done.stdout, done.stderr
    assert (project / "README.md").read_text().startswith("# High Roller")
    tested = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"],
        cwd=project,
        env=environment(data, {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": 1, "PYTEST_ADDOPTS": None}),
        capture_output=True,
        text=True,
    )
    assert "2 passed" in tested.stdout
    env = pip_install(project, tmp_path / "installed")
    done = run_parlour(data, "checkgame", "high_roller", "--games", 2, env=env)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "keeps the contract (games: 2," in done.stdout
    assert not data.exists()


@pytest.mark.parametrize(
    ("name", "error"),
    [
        *((name, "will not do") for name in ("", "../up", "4 in a row", 'a"b', "Кости", "a\n")),
        ("x" * 40, "up to 31"),
        ("Connect Four", "is taken"),
        ("engine", "is taken"),
        ("mine", "already exists"),
    ],
)
def test_newgame_refuses_an_odd_name_and_writes_nothing(tmp_path, monkeypatch, name, error):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").mkdir()
    with pytest.raises(CommandError, match=error):
        call_command("newgame", name)
    assert [path.name for path in tmp_path.rglob("*")] == ["mine"]
