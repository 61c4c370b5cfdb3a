from contextlib import ExitStack

import pytest

from tests.support.servers.host import Host
from tests.support.servers.plain_lobby import PlainLobby


@pytest.fixture
def plain_lobby():
    with PlainLobby() as lobby:
        yield lobby


@pytest.fixture
def make_host(tmp_path):
    """Starts hosts that belong to this test alone, without waiting for them to be listed."""
    with ExitStack() as running:

        def make(lobby, *args, **options):
            host = Host(lobby, tmp_path, *args, **options)
            running.callback(host.kill)
            return host.start()

        yield make
