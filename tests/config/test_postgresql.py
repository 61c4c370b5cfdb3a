import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import httpx
import pytest

from tests.support import require_program
from tests.support.server import DATABASE


@pytest.fixture
def database_url():
    """A new PostgreSQL server, reached through a socket in its own folder."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = require_program("initdb", *debian, install="apt install postgresql")
    folder = tempfile.mkdtemp(prefix="parlour-pg-")
    # PostgreSQL will not run as root.
    user = "nobody" if os.geteuid() == 0 else None
    if user:
        shutil.chown(folder, user)

    def run(program, *args):
        command = [Path(initdb).resolve().with_name(program), "-D", f"{folder}/data", *args]
        subprocess.run(command, user=user, cwd=folder, check=True)

    run(
        "initdb", "--no-sync", "--auth=trust", "--username=parlour", "--encoding=UTF8", "--locale=C"
    )
    run("pg_ctl", "start", "-l", f"{folder}/log", "-o", f"-k {folder} -c listen_addresses=''")
    yield f"postgres://parlour@/postgres?host={folder}"
    run("pg_ctl", "stop", "-m", "immediate")
    shutil.rmtree(folder)


def test_the_site_migrates_and_runs_on_postgresql(database_url, make_server):
    server = make_server({"DATABASE_URL": database_url})
    with httpx.Client(base_url=f"{server.url}/api/v1/") as api:
        token = api.post("guests/", json={"name": "Алексей"}).json()["token"]
        api.headers["Authorization"] = f"Bearer {token}"
        created = api.post("sessions/", json={"game": "dice", "bots": ["easy"]})
        assert created.status_code == 201
        assert server.stop() == 0
        server.start()
        assert api.get(f"sessions/{created.json()['id']}/").json()["game"] == "dice"
    assert not (server.data_dir / DATABASE).exists()
    assert "Traceback" not in server.output()
