"""Runs the unit tests of the browser's code, which are in js/, under `node --test`."""

import re
import subprocess
from pathlib import Path

import pytest

from tests.support import require_program

FILES = sorted(Path(__file__).parent.glob("js/*.test.js"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_under_node(file):
    node = require_program("node", install="apt install nodejs")
    command = [node, "--test", "--test-reporter=tap", file]
    run = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert run.returncode == 0, run.stdout + run.stderr
    counts = dict(re.findall(r"^# (tests|pass) (\d+)$", run.stdout, re.MULTILINE))
    assert int(counts["pass"]) == int(counts["tests"]) > 1, "A test was skipped, or none ran."
