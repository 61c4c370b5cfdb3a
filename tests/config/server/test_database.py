"""Starting on a database that is lost, half migrated or too old."""

import signal
import sqlite3
import subprocess
import sys

import pytest

from config.env.variables import BadSetting
from config.server.database import ready_database
from tests.support.servers.server import DATABASE, Server, environment, free_port, run_parlour

KILL_BEFORE_RECORDING = """
import os, signal
from django.db.migrations.recorder import MigrationRecorder
from config.cli import main
MigrationRecorder.record_applied = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
main()
"""


def test_a_kill_before_a_migration_is_recorded_undoes_the_migration(tmp_path):
    site = Server(tmp_path)
    run_parlour(tmp_path, "migrate", "sessions", "zero", "--skip-checks", env=site.env)
    command = [sys.executable, "-c", KILL_BEFORE_RECORDING, "migrate", "--skip-checks"]
    killed = subprocess.run(command, env=environment(tmp_path, site.env), capture_output=True)
    assert killed.returncode == -signal.SIGKILL

    site.start().kill()
    assert "Preparing" in site.output()
    assert "interrupted" not in site.output()


def test_a_migration_that_was_made_but_never_recorded_is_recorded(tmp_path):
    site = Server(tmp_path)
    site.sql("INSERT INTO django_session VALUES ('key', 'kept', '2100-01-01')")
    site.sql("DELETE FROM django_migrations WHERE app = 'sessions'")
    site.start().kill()
    assert "Recorded sessions.0001_initial" in site.output()
    assert site.sql("SELECT session_data FROM django_session") == [("kept",)]


def test_a_migration_that_fails_for_another_cause_is_not_recorded(tmp_path):
    site = Server(tmp_path)
    site.sql("ALTER TABLE django_session RENAME COLUMN session_data TO other")
    site.sql("DELETE FROM django_migrations WHERE app = 'sessions'")
    done = run_parlour(tmp_path, "serve", "--port", free_port(), env=site.env)
    assert done.returncode == 1
    assert "already exists" in done.stderr
    assert not site.sql("SELECT 1 FROM django_migrations WHERE app = 'sessions'")


@pytest.mark.sqlite
def test_a_lost_database_stops_the_site_until_a_backup_is_restored(tmp_path):
    site, database = Server(tmp_path), tmp_path / DATABASE
    site.start().kill()
    assert run_parlour(tmp_path, "backup", f"{tmp_path}/backups/").returncode == 0
    (backup,) = (tmp_path / "backups").iterdir()

    def refusal(*command):
        done = run_parlour(tmp_path, *command, env={"PARLOUR_PORT": free_port()})
        assert done.returncode == 1
        (line,) = done.stderr.splitlines()
        assert "parlour restore" in line and str(backup) in line
        return line

    database.write_bytes(b"")
    assert "is empty" in refusal("serve")
    # As in a folder from 0.1.0, where only the key shows that there was a site.
    for file in (tmp_path / "status", *tmp_path.glob(f"{DATABASE}*")):
        file.unlink()
    assert "is missing" in refusal("migrate")
    # A command that opens the database leaves a file with no tables.
    run_parlour(tmp_path, "showmigrations", "--skip-checks")
    assert "is empty" in refusal("serve")

    assert run_parlour(tmp_path, "restore", backup).returncode == 0
    site.start().kill()


@pytest.mark.sqlite
def test_a_key_that_an_earlier_command_made_does_not_stop_the_first_start(tmp_path):
    run_parlour(tmp_path, "showmigrations", "--skip-checks")
    assert (tmp_path / "secret_key").exists()
    Server(tmp_path, migrated=False).start().kill()


@pytest.mark.sqlite
def test_an_old_sqlite_is_refused(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 32, 3))
    with pytest.raises(BadSetting, match=r"needs 3\.33 or newer"), ready_database():
        pass
