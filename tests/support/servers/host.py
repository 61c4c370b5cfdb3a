"""The real `parlour host` command, run as a process."""

import os
import shutil
from pathlib import Path
from unittest import mock

from config.env.data_folder import open_host_folder
from tests.support.clients import Guest, Visitor, eventually, unique_name
from tests.support.servers.server import DATABASE, PARLOUR, Server, migrated_database


class Owner(Guest):
    """A registered user, who may make server keys."""

    def sign_up(self, name):
        return self.post("accounts/", name=name, password="a long walk to the parlour")

    def make_key(self, name="My server"):
        return self.post("server-keys/", name=name).raise_for_status().json()["key"]


class Host(Server):
    """A game server for `lobby`, which is anything with a `url`. Without a key it gets a new one.

    `with Host(lobby, folder) as host` starts it, waits until it is listed, and kills it afterwards.
    """

    def __init__(self, lobby, data_dir, *args, key=None, name=None, env=None, migrated=True):
        self.lobby = lobby
        self.name = name or unique_name("Server")
        self.key = key or Owner(lobby).make_key(self.name)
        command = (PARLOUR, "host", "--lobby", lobby.url, "--key", self.key, "--name", self.name)
        super().__init__(data_dir, env, args, command, migrated=False)
        with mock.patch.dict(os.environ, PARLOUR_DATA_DIR=str(data_dir)):
            self.database = Path(open_host_folder(self.key)) / DATABASE
        if migrated and not self.database.exists():
            shutil.copy(migrated_database(), self.database)

    def __enter__(self):
        try:
            self.start().wait_for("Listed at")
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *exception):
        self.kill()

    def wait_for(self, text, times=1):
        """Wait until the host has printed `text` so many times, over all its runs."""
        try:
            eventually(lambda: self.output().count(text) >= times)
        except AssertionError:
            raise AssertionError(f"The host did not say {text!r}:\n{self.output()}") from None

    @property
    def id(self):
        """Its id in the lobby's public list, or None while it is not listed."""
        listed = Visitor(self.lobby).get("servers/").json()["results"]
        return next((server["id"] for server in listed if server["url"] == self.url), None)
