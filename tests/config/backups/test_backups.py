import json
import shutil
import sqlite3
import time
import zipfile
from contextlib import closing

import pytest

from config.backups import archive
from config.env.variables import BadSetting
from tests.support.clients import Table
from tests.support.servers.server import DATABASE, Server, migrated_database, run_parlour

pytestmark = pytest.mark.sqlite


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    shutil.copy(migrated_database(), folder)
    assert run_parlour(folder, "backup", folder / "site.zip").returncode == 0
    return folder / "site.zip"


def repacked(backup, target, **changed):
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            new.writestr(name, changed.get(name, old.read(name)))
    return target


def test_a_backup_taken_mid_game_is_restored_elsewhere_and_the_game_finished(server, tmp_path):
    table = Table(server, "connect_four", turn_seconds=3600, options={"rounds": 1})
    for _ in range(3):
        table.step()
    saved, file = table.frame, tmp_path / "backup.zip"
    keys = table.players[0].connection(table.id)["ticket"].split(".")[0]
    assert run_parlour(server.data_dir, "backup", file).returncode == 0
    assert file.stat().st_mode & 0o777 == 0o600
    table.play_out()
    assert "already serving" in run_parlour(server.data_dir, "restore", file).stderr

    done = run_parlour(tmp_path / "empty", "restore", file)
    assert (done.returncode, done.stderr) == (0, "")
    restored = Server(tmp_path / "empty", migrated=False)
    age_by_a_day(restored.data_dir / DATABASE, table.id)
    try:
        restored.start()
        for player, socket in zip(table.players, table.sockets, strict=True):
            player.server, socket.url = restored, f"ws://127.0.0.1:{restored.port}/ws/play/"
        assert table.players[0].connection(table.id)["ticket"].split(".")[0] == keys
        time.sleep(0.5)
        table.resume()
        assert (table.frame["seq"], table.frame["view"]) == (saved["seq"], saved["view"])
        assert table.play_out()["ranks"] == [1, 2]
        assert {step["cause"] for step in table.players[1].record(table.id)["steps"]} == {"move"}
    finally:
        table.close()
        restored.kill()


def age_by_a_day(database, session_id):
    """As if the backup had lain in a drawer for far longer than a turn."""
    with closing(sqlite3.connect(database)) as db, db:
        select = "SELECT snapshot FROM gameservers_gamesession WHERE id = ?"
        snapshot = json.loads(
            db.execute(select, [session_id]).fetchone()[0],
            parse_float=lambda text: float(text) - 86400 * (float(text) > 1e9),
        )
        db.execute(
            "UPDATE gameservers_gamesession SET snapshot = ?, due_at = due_at - 86400,"
            " created_at = datetime(created_at, '-1 day') WHERE id = ?",
            [json.dumps(snapshot).encode(), session_id],
        )
        db.execute(
            "UPDATE gameservers_worker"
            " SET beat_at = beat_at - 86400, started_at = started_at - 86400"
        )


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda whole: b"", "is empty"),
        (lambda whole: whole[: len(whole) // 2], "is cut short"),
        (lambda whole: whole[:2000] + bytes(8) + whole[2008:], "is damaged"),
        (lambda whole: b"Dear diary", "is not a Parlour backup"),
        (lambda whole: b"PK\x05\x06" + bytes(18), "zip file, but not a Parlour backup"),
        (lambda whole: migrated_database().read_bytes(), "bare SQLite database"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(backup, tmp_path, spoil, cause):
    (tmp_path / "bad").write_bytes(spoil(backup.read_bytes()))
    with pytest.raises(BadSetting, match=cause):
        archive.unpack(tmp_path / "bad", tmp_path)


def test_a_backup_from_a_newer_parlour_is_refused_and_changes_nothing(backup, tmp_path):
    newer = shutil.copy(migrated_database(), tmp_path / "newer")
    with closing(sqlite3.connect(newer)) as db, db:
        db.execute("INSERT INTO django_migrations VALUES (NULL, 'lobby', '9999_next', 0)")
    file = repacked(backup, tmp_path / "newer.zip", **{DATABASE: newer.read_bytes()})
    (tmp_path / DATABASE).write_text("precious")
    done = run_parlour(tmp_path, "restore", file)
    assert done.returncode == 1
    assert "newer Parlour" in done.stderr
    assert (tmp_path / DATABASE).read_text() == "precious"


def test_a_restore_keeps_what_it_replaces_and_warns_of_another_key(backup, tmp_path):
    old = {DATABASE: "damaged", f"{DATABASE}-wal": "its log", "secret_key": "k" * 40}
    for name, text in old.items():
        (tmp_path / name).write_text(text)
    done = run_parlour(tmp_path, "restore", backup, env={"PARLOUR_SECRET_KEY": "e" * 40})
    (kept,) = tmp_path.glob("replaced-*")
    assert str(kept) in done.stdout
    assert "PARLOUR_SECRET_KEY" in done.stderr
    assert {file.name: file.read_text() for file in kept.iterdir()} == old
    assert not (tmp_path / f"{DATABASE}-wal").exists()
    assert (tmp_path / "secret_key").read_text() == (backup.parent / "secret_key").read_text()


@pytest.mark.django_db
def test_a_backup_replaces_only_a_backup_and_only_when_told_to(backup, tmp_path):
    earlier = shutil.copy(backup, tmp_path / "earlier.zip")
    with pytest.raises(BadSetting, match="already exists"):
        archive.write(earlier)
    assert earlier.read_bytes() == backup.read_bytes()
    with pytest.raises(BadSetting, match="is not a backup"):
        archive.write(archive.database_file(), overwrite=True)
    with pytest.raises(BadSetting, match="No such file or directory"):
        archive.write(tmp_path / "missing" / "new.zip")
    archive.write(earlier, overwrite=True)
    assert earlier.read_bytes() != backup.read_bytes()
    assert list(tmp_path.iterdir()) == [earlier]


def test_a_final_slash_makes_the_folder_and_names_a_file_that_is_in_its_way(backup, tmp_path):
    assert run_parlour(backup.parent, "backup", "new/backups/", cwd=tmp_path).returncode == 0
    assert len(list(tmp_path.glob("new/backups/parlour-*.zip"))) == 1
    (tmp_path / "taken").touch()
    assert "is a file" in run_parlour(backup.parent, "backup", "taken/", cwd=tmp_path).stderr


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_on_postgresql_the_commands_point_to_pg_dump(command, tmp_path):
    url = f"postgres://parlour@/parlour?host={tmp_path}"
    done = run_parlour(tmp_path, command, tmp_path / "file", env={"DATABASE_URL": url})
    assert done.returncode == 1
    assert "pg_dump" in done.stderr


def test_migrate_and_serve_back_up_first_and_keep_the_last_five(tmp_path):
    site = Server(tmp_path)
    folder = tmp_path / "backups"
    folder.mkdir()
    for year in range(2001, 2007):
        (folder / f"before-migrating-{year}.zip").touch()
    (folder / "mine.zip").touch()
    assert "Backed up" in run_parlour(tmp_path, "migrate", "sessions", "zero").stdout
    site.start().kill()
    *older, first, second = sorted(folder.glob("before-*"))
    assert [file.stem[-4:] for file in older] == ["2004", "2005", "2006"]
    assert (folder / "mine.zip").exists()
    assert str(second) in site.output()
    for file, had_table in ((first, True), (second, False)):
        with closing(sqlite3.connect(archive.unpack(file, folder).database)) as db:
            tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
        assert ("django_session" in tables) == had_table
    assert "Backed up" not in run_parlour(tmp_path, "migrate", "--skip-checks").stdout
