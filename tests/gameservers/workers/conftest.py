import secrets

import pytest

from tests.support.servers.server import Server, shared_services


@pytest.fixture
def site_env():
    """What every server of one new site is given."""
    return {**shared_services(), "PARLOUR_SECRET_KEY": secrets.token_hex(32)}


@pytest.fixture(scope="session")
def pair(tmp_path_factory):
    """Two machines of one site, on daphne and uvicorn. Do not stop them."""
    env = {**shared_services(), "PARLOUR_SECRET_KEY": secrets.token_hex(32)}
    servers = [
        Server(tmp_path_factory.mktemp("server"), env, ["--server", name, "--workers", 1]).start()
        for name in ("daphne", "uvicorn")
    ]
    yield servers
    for server in servers:
        assert server.stop() == 0
        assert "Traceback" not in server.output()
