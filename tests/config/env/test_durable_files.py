import fcntl
import os
import stat
import sys

from config.env import durable_files


def test_on_windows_only_a_file_that_is_open_for_writing_is_synced(tmp_path, monkeypatch):
    synced = []

    def fsync(descriptor):
        is_file = stat.S_ISREG(os.fstat(descriptor).st_mode)
        synced.append((is_file, fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE))

    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setattr(os, "fsync", fsync)
        durable_files.write_text(tmp_path / "key", "text")
    assert synced == [(True, os.O_RDWR)]
    assert [file.read_text() for file in tmp_path.iterdir()] == ["text"]
