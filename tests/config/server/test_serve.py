"""`parlour serve`, as an operator meets it."""

import re
import signal
import socket
import stat

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.fetching import fetch
from tests.support.servers.server import DATABASE, free_port, run_parlour

SERVERS = ["daphne", "uvicorn"]


def assert_refused_in_one_line(done, *words):
    assert done.returncode == 1
    assert len(done.stderr.splitlines()) == 1, done.stderr
    for word in words:
        assert word in done.stderr


def test_a_first_run_sets_itself_up_and_a_second_keeps_what_it_made(make_server):
    server = make_server(migrated=False)
    key_file = server.data_dir / "secret_key"
    key = key_file.read_text()
    assert len(key.strip()) >= 50
    assert stat.S_IMODE(key_file.stat().st_mode) == 0o600
    assert f"Parlour is running at {server.url}\n" in server.output()
    link = re.search(r"Create the admin.*?(http\S+)", server.output())[1]
    assert link.startswith(server.url)
    assert fetch(link).status_code == 200

    server.shell("""
        from accounts.models import User
        User.objects.create_superuser("Ada", password="a long walk home")
    """)
    server.stop()
    first_run = server.output()
    server.start()
    second_run = server.output().removeprefix(first_run)
    assert key_file.read_text() == key
    assert "Parlour is running" in second_run
    assert "admin" not in second_run
    assert "Preparing" in first_run and "Preparing" not in second_run


@pytest.mark.sqlite
def test_sqlite_is_durable_and_debugging_is_off(server):
    printed = server.shell("""
        from django.conf import settings
        from django.db import connection
        cursor = connection.cursor()
        for pragma in ("journal_mode", "synchronous", "fullfsync"):
            print(cursor.execute(f"PRAGMA {pragma}").fetchone()[0])
        print(settings.DEBUG)
    """)
    full = "2"
    assert printed.split() == ["wal", full, "1", "False"]


@pytest.mark.parametrize("name", SERVERS)
def test_each_server_serves_pages_guards_its_sockets_and_stops_cleanly(make_server, name):
    server = make_server(args=["--server", name])
    sockets = f"ws://127.0.0.1:{server.port}"
    assert fetch(server.url).headers["server"] == name

    with pytest.raises(InvalidStatus, match="403"):
        connect(f"{sockets}/ws/nowhere/").close()
    with connect(f"{sockets}/ws/lobby/", compression="deflate") as lobby:
        assert "Sec-WebSocket-Extensions" not in lobby.response.headers
        lobby.send("x" * 16 * 1024)
        assert lobby.ping().wait(10)
        lobby.send("x" * (16 * 1024 + 1))
        with pytest.raises(ConnectionClosed):
            for _ in range(100):
                lobby.recv(timeout=10)

    with connect(f"{sockets}/ws/lobby/"):
        assert server.stop(signal.SIGTERM) == 0
    assert server.start().stop(signal.SIGINT) == 0
    assert "Traceback" not in server.output()


def test_a_busy_port_is_explained_before_anything_is_migrated(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        done = run_parlour(tmp_path, "serve", env={"PARLOUR_PORT": port})
    assert_refused_in_one_line(done, f"Port {port} is already in use", "--port")
    assert not (tmp_path / DATABASE).exists()


@pytest.mark.sqlite
def test_a_second_server_on_the_same_data_is_refused(server):
    done = run_parlour(server.data_dir, "serve", "--port", free_port())
    assert_refused_in_one_line(done, "Another Parlour is already serving")
    assert fetch(f"{server.url}/healthz").status_code == 200


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PARLOUR_PORT", "eighty"),
        ("PARLOUR_PUBLIC_URL", "games.example.org"),
        ("PARLOUR_RATE_LIMITS", "sometimes"),
        ("PARLOUR_BOT_DELAY", "nan"),
        ("PARLOUR_DATA_DIR", __file__),
        ("DATABASE_URL", "mysql://ada:hunter2@localhost/parlour"),
        ("DATABASE_URL", "hunter2"),
        ("REDIS_URL", "localhost:6379"),
    ],
    ids=lambda value: "a file" if value == __file__ else None,
)
def test_a_bad_setting_is_named_in_one_line_without_its_secret(tmp_path, name, value):
    done = run_parlour(tmp_path, "serve", "--port", free_port(), env={name: value})
    assert_refused_in_one_line(done, name)
    assert "hunter2" not in done.stderr


@pytest.mark.parametrize("option", [("--port", "70000"), ("--workers", "2"), ("--server", "iis")])
def test_a_bad_option_is_named_in_one_line(tmp_path, option):
    done = run_parlour(tmp_path, "serve", "--port", free_port(), *option)
    assert_refused_in_one_line(done, option[0])


def test_a_short_secret_key_gets_a_warning(make_server):
    printed = make_server({"PARLOUR_SECRET_KEY": "hunter2"}).output()
    assert "PARLOUR_SECRET_KEY could be guessed" in printed
    assert "hunter2" not in printed


def test_a_damaged_database_is_explained_and_left_alone(tmp_path):
    (tmp_path / DATABASE).write_text("not a database\n" * 100)
    done = run_parlour(tmp_path, "serve", "--port", free_port())
    assert_refused_in_one_line(done, "Cannot use the database", "not a database")
    assert (tmp_path / DATABASE).read_text() == "not a database\n" * 100


def test_a_postgresql_that_is_not_there_is_explained_without_its_password(tmp_path):
    # An empty folder of our own stands in for the server's socket folder.
    env = {"DATABASE_URL": f"postgres://ada:hunter2@/parlour?host={tmp_path}"}
    done = run_parlour(tmp_path, "serve", "--port", free_port(), env=env)
    assert_refused_in_one_line(done, "Cannot use the database parlour")
    assert "hunter2" not in done.stderr


def test_a_dotenv_file_is_read_and_the_environment_outranks_it(tmp_path):
    (tmp_path / ".env").write_text(
        "# The club's site\nPARLOUR_PORT=9001\nPARLOUR_BOT_DELAY=7\n"
        'PARLOUR_PUBLIC_URL="https://Games.Example.org:443/"\n'
        "PARLOUR_SECRET_KEY=$0123456789#abcdef\n"
    )
    code = (
        "from django.conf import settings as s;"
        "print(s.PARLOUR_PORT, s.PARLOUR_BOT_DELAY, s.PARLOUR_PUBLIC_URL, s.SECRET_KEY)"
    )
    env = {"PARLOUR_ENV_FILE": None}
    done = run_parlour(tmp_path, "shell", "--no-imports", "-c", code, env=env, cwd=tmp_path)
    assert done.stdout.split() == ["9001", "0.0", "https://games.example.org", "$0123456789#abcdef"]
    assert not (tmp_path / "secret_key").exists()
