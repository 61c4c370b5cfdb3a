"""The safety nets that other tests lean on."""

import os
import subprocess
import sys

import pytest

from tests.support.browser.chromium import open_chromium
from tests.support.servers.server import ROOT


def test_a_page_error_and_a_policy_violation_are_both_noticed(server):
    with open_chromium() as visitors:
        page = visitors.new_page()
        page.goto(f"{server.url}/admin/login/")
        with page.expect_console_message(lambda message: "policy violation" in message.text):
            page.evaluate("document.body.setAttribute('style', 'color: red')")
        with page.context.expect_event("weberror"):
            page.evaluate("setTimeout(() => { throw new Error('dropped the dice') })")
    violation, error = visitors.problems
    assert "style-src" in violation
    assert "dropped the dice" in error


@pytest.mark.parametrize(("ci", "status"), [("", 0), ("true", 1)])
def test_a_missing_browser_skips_at_home_and_fails_in_ci(tmp_path, ci, status):
    needs_browser = tmp_path / "test_page.py"
    needs_browser.write_text("def test_page(new_page): assert new_page()")
    options = ["-p", "tests.conftest", "--basetemp", tmp_path / "inner"]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", needs_browser, "-c", "pyproject.toml", *options],
        cwd=ROOT,
        env={**os.environ, "CI": ci, "CHROMIUM": str(tmp_path / "absent"), "PYTEST_ADDOPTS": ""},
        capture_output=True,
        text=True,
    )
    assert done.returncode == status, done.stdout
    assert "apt install chromium" in done.stdout
