"""A throwaway PostgreSQL and Redis on loopback, which can be stopped, killed and started again."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psycopg
import redis

from tests.support import require_program
from tests.support.servers.processes import PATIENCE, dying_with_us, free_port


class Service:
    """Keeps its port and its files across restarts. `with` starts it, and at last removes it."""

    user = None
    abrupt = signal.SIGKILL
    orderly = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix=f"parlour-{type(self).__name__.lower()}-"))
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        assert self.process is None, "The service is already running."
        log = self.folder / "output.log"
        with log.open("ab") as output:
            self.process = subprocess.Popen(
                self.command(),
                cwd=self.folder,
                user=self.user,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                preexec_fn=dying_with_us(self.abrupt),
            )
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(psycopg.OperationalError, redis.RedisError):
                self.ping()
                return self
            time.sleep(0.05)
        self.kill()
        raise AssertionError(f"The service did not start:\n{log.read_text()}")

    def stop(self):
        self._end(self.orderly)

    def kill(self):
        self._end(self.abrupt)

    def restart(self):
        self.stop()
        return self.start()

    def _end(self, how):
        if self.process is not None:
            self.process.send_signal(how)
            self.process.wait(PATIENCE)
            self.process = None


class PostgreSQL(Service):
    """`durable=False` skips fsync, which only a crash of the whole machine would show."""

    # It will not run as root.
    user = "nobody" if os.geteuid() == 0 else None
    # Its "immediate" mode: every process ends at once, and the next start recovers from the log.
    abrupt = signal.SIGQUIT
    orderly = signal.SIGINT

    def __init__(self, durable=True):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        initdb = require_program("initdb", *debian, install="apt install postgresql")
        super().__init__()
        self.url = self.url_of("postgres")
        self._program = Path(initdb).resolve().with_name("postgres")
        self._durable = durable
        self._numbers = itertools.count(1)
        if self.user:
            shutil.chown(self.folder, self.user)
        options = "--no-sync --auth=trust --username=parlour --encoding=UTF8 --locale=C.UTF-8"
        subprocess.run(
            [initdb, "-D", "data", *options.split()],
            cwd=self.folder,
            user=self.user,
            stdout=subprocess.DEVNULL,
            check=True,
        )

    def command(self):
        options = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-N", "200"]
        return [self._program, *options, *([] if self._durable else ["-F"])]

    def ping(self):
        psycopg.connect(self.url).close()

    def url_of(self, database):
        return f"postgres://parlour@127.0.0.1:{self.port}/{database}"

    def new_database(self, template="template1"):
        """Returns its name."""
        name = f"site_{next(self._numbers)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return name


class Redis(Service):
    def __init__(self):
        self._program = require_program("redis-server", install="apt install redis-server")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [self._program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def ping(self):
        with redis.Redis.from_url(self.url) as client:
            client.ping()


class PgBouncer(Service):
    """In transaction mode, before every database of a PostgreSQL."""

    user = PostgreSQL.user

    def __init__(self, postgresql):
        self._program = require_program(
            "pgbouncer", Path("/usr/sbin/pgbouncer"), install="apt install pgbouncer"
        )
        super().__init__()
        if self.user:
            shutil.chown(self.folder, self.user)
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgresql.port} user=parlour\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            "unix_socket_dir =\nauth_type = any\npool_mode = transaction\n"
            # Each transaction then gets another connection than the last one had.
            "server_round_robin = 1\n"
        )

    url_of = PostgreSQL.url_of

    def command(self):
        return [self._program, "pgbouncer.ini"]

    def ping(self):
        psycopg.connect(self.url_of("postgres")).close()
