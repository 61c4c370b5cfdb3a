"""The real `parlour` command, run as a process."""

import atexit
import os
import shutil
import signal
import sqlite3
import subprocess
import sysconfig
import tempfile
import textwrap
import time
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

import httpx
import psycopg

from tests.support.servers import stack
from tests.support.servers.processes import PATIENCE, dying_with_us, free_port

ROOT = Path(__file__).resolve().parents[3]
PARLOUR = str(Path(sysconfig.get_path("scripts")) / "parlour")
DATABASE = "parlour.sqlite3"
QUICK = {"DJANGO_SETTINGS_MODULE": "tests.support.servers.quick_settings"}


def environment(data_dir, env=None):
    """This process's environment without the developer's settings. A value of None unsets."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("PARLOUR_", "DJANGO_"))
        and name not in ("DATABASE_URL", "REDIS_URL", "PYTHONDONTWRITEBYTECODE")
    }
    wanted = {
        **inherited,
        "PARLOUR_ENV_FILE": os.devnull,
        "PARLOUR_DATA_DIR": data_dir,
        "PARLOUR_RATE_LIMITS": "off",
        "PARLOUR_BOT_DELAY": "0",
        **(env or {}),
    }
    return {name: str(value) for name, value in wanted.items() if value is not None}


def run_parlour(data_dir, *args, env=None, cwd=None):
    """Run a command to its end, and return the completed process."""
    return subprocess.run(
        [PARLOUR, *map(str, args)],
        env=environment(data_dir, env),
        cwd=cwd,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


@cache
def migrated_database():
    """An empty database to copy, which is quicker than migrating for every server."""
    folder = Path(tempfile.mkdtemp(prefix="parlour-template-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    done = run_parlour(folder, "migrate", "--skip-checks")
    assert done.returncode == 0, done.stderr
    return folder / DATABASE


@cache
def migrated_template():
    """The same for PostgreSQL: the name of a database."""
    name = stack.postgresql().new_database()
    with tempfile.TemporaryDirectory() as folder:
        env = {"DATABASE_URL": stack.postgresql().url_of(name)}
        done = run_parlour(folder, "migrate", "--skip-checks", env=env)
    assert done.returncode == 0, done.stderr
    return name


def shared_services(migrated=True):
    """The settings for a new PostgreSQL database, and for Redis."""
    name = stack.postgresql().new_database(migrated_template() if migrated else "template1")
    return {"DATABASE_URL": stack.postgresql().url_of(name), "REDIS_URL": stack.redis().url}


class Server:
    """`parlour serve` on a free loopback port, which it keeps across restarts."""

    def __init__(self, data_dir, env=None, args=(), command=(PARLOUR, "serve"), migrated=True):
        self.data_dir = Path(data_dir)
        self.env = dict(env or {})
        self.args = [*command, *map(str, args)]
        if "serve" in command and stack.ON_POSTGRES and "DATABASE_URL" not in self.env:
            self.env = {**shared_services(migrated), **self.env}
            if stack.WITH_WORKERS and "--workers" not in self.args:
                self.args += ["--workers", "2"]
        if stack.ON_UVICORN and {"serve", "host"} & {*command} and "--server" not in self.args:
            self.args += ["--server", "uvicorn"]
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None
        self._log = self.data_dir / "output.log"
        self.data_dir.mkdir(parents=True, exist_ok=True)
        database = self.data_dir / DATABASE
        if migrated and "DATABASE_URL" not in self.env and not database.exists():
            shutil.copy(migrated_database(), database)

    def start(self):
        assert self.process is None, "The server is already running."
        with self._log.open("ab") as log:
            earlier = len(self.output())
            self.process = subprocess.Popen(
                [*self.args, "--port", str(self.port)],
                env=environment(self.data_dir, self.env),
                cwd=self.data_dir,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                preexec_fn=dying_with_us(),
            )
        deadline = time.monotonic() + PATIENCE
        with httpx.Client(trust_env=False, verify=False) as client:
            while self.process.poll() is None and time.monotonic() < deadline:
                with suppress(httpx.TransportError):
                    # One worker of several may answer before the rest, but the banner waits.
                    all_up = "--workers" not in self.args or "Ctrl+C" in self.output()[earlier:]
                    if all_up and client.get(f"{self.url}/healthz").status_code == 200:
                        return self
                time.sleep(0.05)
        self.kill()
        raise AssertionError(f"The server did not start:\n{self.output()}")

    def stop(self, how=signal.SIGTERM):
        """Ask the server to shut down, and return its exit status."""
        if self.process is None:
            return None
        self.process.send_signal(how)
        try:
            return self.process.wait(timeout=20)
        except subprocess.TimeoutExpired:
            raise AssertionError(f"The server did not stop:\n{self.output()}") from None
        finally:
            self.kill()

    def kill(self):
        """SIGKILL the server and the processes that it started, as a power cut would."""
        if self.process is not None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    def workers(self):
        """The process ids of the workers of a server started with `--workers`."""
        pid = self.process.pid
        return [
            int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        ]

    def output(self):
        """All that the server has printed, over all its runs."""
        return self._log.read_text(errors="replace")

    def sql(self, statement, *values):
        """Run a statement, with ? for each value, on this server's database."""
        if url := self.env.get("DATABASE_URL"):
            with psycopg.connect(url) as database:
                cursor = database.execute(statement.replace("?", "%s"), values)
                return cursor.fetchall() if cursor.description else []
        with closing(sqlite3.connect(self.data_dir / DATABASE, timeout=30)) as database, database:
            return database.execute(statement, values).fetchall()

    def shell(self, code):
        """Run Python with Django set up on this server's database, and return what it prints."""
        code = f"exec({textwrap.dedent(code)!r}, {{}})"
        done = run_parlour(self.data_dir, "shell", "--no-imports", "-c", code, env=self.env)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()
