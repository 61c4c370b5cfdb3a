import subprocess

from tests.support import require_program
from tests.support.clients import Table
from tests.support.servers import stack
from tests.support.servers.server import migrated_template, run_parlour
from tests.support.servers.services import PgBouncer, PostgreSQL


def test_a_site_starts_twice_and_plays_behind_pgbouncer_in_transaction_mode(make_server):
    name = stack.postgresql().new_database(migrated_template())
    with PgBouncer(stack.postgresql()) as pgbouncer:
        server = make_server({"DATABASE_URL": pgbouncer.url_of(name)})
        table = Table(server, "connect_four", turn_seconds=3600, options={"rounds": 1})
        assert server.stop() == 0
        locks = (
            "SELECT 1 FROM pg_locks JOIN pg_database ON database = pg_database.oid"
            " WHERE locktype = 'advisory' AND datname = ?"
        )
        assert not server.sql(locks, name)

        server.start()
        table.resume()
        assert table.play_out()["ranks"] == [1, 2]
        cleanup = run_parlour(server.data_dir, "cleanup_sessions", env=server.env)
        assert (cleanup.returncode, cleanup.stderr) == (0, "")
        server.kill()


def test_tls_works_when_the_home_folder_cannot_be_read(tmp_path):
    database = PostgreSQL(durable=False)
    openssl = require_program("openssl", install="apt install openssl")
    certificate = (
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=db -keyout server.key -out server.crt"
    )
    subprocess.run(
        [openssl, *certificate.split()],
        cwd=database.folder / "data",
        user=database.user,
        capture_output=True,
        check=True,
    )
    (database.folder / "data" / "postgresql.auto.conf").write_text("ssl = on\n")
    # A link to itself cannot be entered even by root, whom permissions would not stop.
    home = tmp_path / "home"
    home.symlink_to(home)
    code = (
        "from django.db import connection; connection.ensure_connection();"
        "print(connection.connection.pgconn.ssl_in_use)"
    )
    with database:
        env = {"DATABASE_URL": database.url, "HOME": home}
        done = run_parlour(tmp_path, "shell", "--no-imports", "-c", code, env=env)
    assert done.stdout.strip() == "True", done.stderr
