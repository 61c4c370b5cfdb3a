"""Adds a backup to a release's folder, with what browsers, mailboxes and a host hold."""

import json
import shutil
import tempfile

from tests.support.clients import Table
from tests.support.cookies import CookieUser
from tests.support.servers.host import Host
from tests.support.servers.server import DATABASE, Server, run_parlour

# A link lasts for a day from the date inside it, so this one is dated far ahead.
RESET_LINK = """
from datetime import datetime
from unittest import mock
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from accounts.models import User
from accounts.passwords import reset_links
with mock.patch.object(PasswordResetTokenGenerator, "_now", return_value=datetime(2200, 1, 1)):
    print(reset_links.path_for(User.objects.get(pk={user_id})))
"""
FIRST_ADMIN_LINK = """
from accounts.signup.first_admin import invitation_path
print(invitation_path())
"""


def begin_game(server, /, players, **terms):
    """A game after its first move, as its id and each seat's resume token."""
    options = {"rounds": 1}
    table = Table(server, "connect_four", players, options=options, turn_seconds=600, **terms)
    table.step()
    table.close()
    return {"id": table.id, "resume": [seat.welcome["resume"] for seat in table.sockets]}


def use_site(server, host, clients):
    first, second = clients["members"]
    member = CookieUser(server).log_in(first["name"], clients["password"])
    guest = CookieUser(server)
    guest.submit("/decks/new/", name="A guest's deck", text="2 Cave Spider")
    players = [member, guest]
    return {
        "cookies": [player.cookies for player in players],
        "users": [player.get("me/").raise_for_status().json()["id"] for player in players],
        "game": begin_game(server, players),
        "hosted_game": begin_game(server, players, server=host.id),
        "reset_link": server.shell(RESET_LINK.format(user_id=second["id"])),
        "first_admin_link": server.shell(FIRST_ADMIN_LINK),
    }


def add_backup(folder):
    """Goes on from the database in `folder`, and leaves that file as it is."""
    clients = json.loads((folder / "clients.json").read_bytes())
    env = {"PARLOUR_SECRET_KEY": clients["secret_key"], "PARLOUR_ACCESS": "open"}
    with tempfile.TemporaryDirectory() as site, tempfile.TemporaryDirectory() as hosts:
        shutil.copy(folder / DATABASE, site)
        server = Server(site, env).start()
        try:
            with Host(server, hosts, key=clients["server"]["key"], name="A server") as host:
                held = use_site(server, host, clients)
                host.stop()
            run_parlour(site, "backup", folder / "backup.zip", env=env).check_returncode()
        finally:
            server.stop()
        shutil.make_archive(folder / "host", "zip", hosts, "hosts")
    (folder / "browsers.json").write_text(json.dumps(held, indent=2) + "\n")
