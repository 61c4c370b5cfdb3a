import os
from contextlib import ExitStack

import pytest
from django.utils import translation

from tests.support.browser.chromium import open_chromium
from tests.support.servers import stack
from tests.support.servers.push_service import PushService
from tests.support.servers.server import QUICK, Server
from tests.support.servers.smtp import mail_server


@pytest.fixture(autouse=True)
def _language_put_back():
    """A request leaves its language active in this thread, for whichever test comes next."""
    with translation.override("en"):
        yield


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A running server that many tests share. Do not stop it, or count on it being empty."""
    shared = Server(tmp_path_factory.mktemp("server"), QUICK).start()
    yield shared
    shared.stop()


@pytest.fixture
def make_server(request, tmp_path_factory):
    """Starts servers that belong to this test alone. Only a browser's have the quick settings."""
    usual = QUICK if "new_page" in request.fixturenames else {}
    with ExitStack() as running:

        def make(env=None, args=(), **options):
            own = Server(tmp_path_factory.mktemp("server"), usual | (env or {}), args, **options)
            running.callback(own.kill)
            return own.start()

        yield make


@pytest.fixture
def smtp():
    with mail_server() as mailboxes:
        yield mailboxes


@pytest.fixture
def push_service():
    with PushService() as service:
        yield service


@pytest.fixture
def new_page():
    """Opens a page as a new visitor. An uncaught error or a policy violation fails the test."""
    with open_chromium() as visitors:
        yield visitors.new_page
    assert not visitors.problems, "\n".join(visitors.problems)


def pytest_collection_modifyitems(config, items):
    # A long test that began last would keep one core busy and leave the others idle.
    items.sort(key=lambda item: not item.get_closest_marker("long"))
    if stack.ON_POSTGRES:
        others = [item for item in items if item.get_closest_marker("sqlite")]
        config.hook.pytest_deselected(items=others)
        items[:] = [item for item in items if item not in others]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.failed:
        for value in getattr(item, "funcargs", {}).values():
            if isinstance(value, Server):
                report.sections.append(("Server output", value.output()[-6000:]))
    return fail_skips_in_ci(report)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_skips_in_ci((yield))


def fail_skips_in_ci(report):
    in_ci = os.environ.get("CI", "").lower() in ("true", "1")
    if in_ci and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI. {report.longrepr[2]}"
    return report
