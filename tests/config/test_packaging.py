"""The wheel, the lock files and the scripts in bin/."""

import os
import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.servers.installed import check_whole_site
from tests.support.servers.server import ROOT, environment

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


def test_the_wheel_holds_the_whole_site_and_serves_it(tmp_path, make_server):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    unpacked = tmp_path / "unpacked"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(unpacked)
        packed = set(wheel.namelist())
    sources = {
        file.relative_to(ROOT).as_posix()
        for package in ROOT.glob("*/__init__.py")
        if package.parent.name not in ("benchmarks", "tests")
        for file in package.parent.rglob("*")
        if file.is_file() and "__pycache__" not in file.parts and not file.name.startswith(".")
    }
    assert {"frontend/templates/base.html", "config/locale/ru/LC_MESSAGES/django.mo"} <= sources
    assert sources - packed == set()

    launch = (
        "import config; from importlib.metadata import distribution;"
        "print('From', config.__file__, flush=True);"
        "distribution('parlour').entry_points['parlour'].load()()"
    )
    server = make_server({"PYTHONPATH": unpacked}, command=[sys.executable, "-c", launch, "serve"])
    assert f"From {unpacked}" in server.output()
    check_whole_site(server)


@pytest.mark.parametrize("lock", ["requirements.txt", "requirements-dev.txt"])
def test_the_lock_pins_what_the_project_asks_for(lock):
    lines = [line for line in (ROOT / lock).read_text().splitlines() if not line.startswith("#")]
    pins = {}
    for pin in map(Requirement, lines):
        (version,) = pin.specifier
        assert version.operator == "=="
        pins.setdefault(pin.name, []).append(version.version)
    wanted = list(PROJECT["project"]["dependencies"])
    if "dev" in lock:
        for extra in PROJECT["project"]["optional-dependencies"].values():
            wanted += extra
        wanted += PROJECT["dependency-groups"]["dev"]
    for need in map(Requirement, wanted):
        pinned = pins.get(canonicalize_name(need.name), [])
        assert any(need.specifier.filter(pinned)), f"{need} is not in {lock}: run bin/lock"


def test_manage_py_runs_djangos_commands(tmp_path):
    done = subprocess.run(
        [sys.executable, ROOT / "manage.py", "check", "--fail-level", "WARNING"],
        env=environment(tmp_path),
        capture_output=True,
        text=True,
    )
    assert "no issues" in done.stdout, done.stderr


def test_bin_serve_says_in_one_line_that_it_has_no_recent_python(tmp_path):
    clone = tmp_path / "my games"
    shutil.copytree(ROOT / "bin", clone / "bin")
    for name in ("pyproject.toml", "requirements.txt"):
        shutil.copy(ROOT / name, clone)
    done = subprocess.run(
        [clone / "bin" / "serve"],
        env={**os.environ, "PYTHON": str(tmp_path / "no-python")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert done.stderr.startswith("parlour: Python 3.11 or newer is needed")
    assert len(done.stderr.splitlines()) == 1
