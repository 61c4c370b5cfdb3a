"""Game plug-ins, installed in a folder of a test's own."""

import subprocess
import sys
from contextlib import contextmanager
from unittest import mock

from games.engine import catalog
from tests.support.servers.processes import PATIENCE
from tests.support.servers.server import ROOT

EXAMPLE = ROOT / "examples" / "liars-dice"


def pip_install(project, folder):
    """Build and install a package. Returns the environment in which a process finds it."""
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation"]
    done = subprocess.run(
        [*pip, "--no-index", "--disable-pip-version-check", "--target", folder, project],
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert done.returncode == 0, done.stderr
    return {"PYTHONPATH": folder}


def declare(folder, **entry_points):
    """Write only what an installer would record of a package with these entry points."""
    # Python takes two packages of one name for the same package, even in different folders.
    package = f"planted_{min(entry_points)}"
    record = folder / f"{package}-1.dist-info"
    record.mkdir()
    (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1\n")
    lines = [f"{name} = {value}" for name, value in entry_points.items()]
    (record / "entry_points.txt").write_text("\n".join(["[parlour.games]", *lines]))


@contextmanager
def visible(folder):
    """Let this process find what is installed in the folder."""
    try:
        with mock.patch.object(sys, "path", [str(folder), *sys.path]):
            _forget()
            yield
    finally:
        _forget()


def _forget():
    catalog.installed_plugins.cache_clear()
    catalog.set_slug_owners({})
