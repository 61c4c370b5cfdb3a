"""Keeps what this release stores: `python -m tests.releases.make [FOLDER]`.

It uses a real server through its API and sockets. Run it once for a release, and commit the folder.
"""

import gzip
import json
import random
import shutil
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from tests.releases.make_backup import add_backup
from tests.releases.make_club import add_club
from tests.support.clients import Guest, Table, eventually, http
from tests.support.servers.host import Host, Owner
from tests.support.servers.server import DATABASE, Server

OPTIONS = {"dice": {"target": 300}, "connect_four": {"rounds": 1}, "skirmish": {}}
PASSWORD = "a throwaway password for an old site"
SECRET_KEY = "a-throwaway-key-that-guards-nothing-but-a-test-database"
DECK_FORMS = ("txt", "cg")
# The rest of a session's reply says how things stand now, such as whether its server is up.
SESSION_FIELDS = ("id", "game", "status", "seats", "options", "outcome", "rated")


class Member(Owner):
    def sign_up(self, name):
        return self.post("accounts/", name=name, password=PASSWORD)


def play(table, until=lambda table: False):
    """Make random moves, to the end or until the table is as wanted."""
    rng = random.Random(table.id)
    while table.frame["outcome"] is None and not until(table):
        table.step(rng.choice(table.mover.frame["prompt"]["moves"]))
    return table


def is_under_way(table):
    return table.frame["seq"] >= 2


def is_in_a_card(table):
    return table.mover.frame["prompt"]["kind"] not in ("redraw", "play")


class Club:
    """A few people, and all that they leave on a site."""

    def __init__(self, server):
        self.server = server
        self.members = [Member(server, "First member"), Member(server, "Второй игрок")]
        self.guest = Guest(server, "A guest")
        self.first = self.members[0]
        starter = self.first.get("decks/starters/").json()["results"][-1]
        self.deck = self.post("decks/", name="Любимая колода", text=starter["text"])
        self.post("decks/", name="A draft", text="2 Cave Spider")

    def post(self, path, **body):
        return self.first.post(path, **body).raise_for_status().json()

    def table(self, game, players=None, **terms):
        if game == "skirmish":
            terms["loadout"] = self.deck["text"]
        players = players or [self.first, self.guest]
        return Table(self.server, game, players, options=OPTIONS[game], turn_seconds=600, **terms)

    def left_unfinished(self, game, until):
        while (table := play(self.table(game), until)).frame["outcome"]:
            table.close()
        return table

    def paused(self):
        table = self.left_unfinished("connect_four", is_under_way)
        for socket in table.sockets:
            socket.send("propose", kind="pause")
        told = table.sockets[0].resumed(presence=True)
        while told.expect("agreements")["paused_ms"] is None:
            pass
        told.close()
        return table

    def played_on(self, host):
        table = play(self.table("connect_four", server=host.id))
        eventually(lambda: self.first.session(table.id)["status"] == "finished")
        return table

    def replies(self, finished, others):
        """What the API tells the first member, by path."""
        paths = ["decks/", "chat/", f"players/{self.first.id}/"]
        for id in finished:
            parts = ("record/", "replay/", "replay/?seat=0", "chat/", "ratings/")
            paths += [f"sessions/{id}/{part}" for part in parts]
        replies = {path: self.first.get(path).raise_for_status().json() for path in paths}
        for id in [*finished, *others]:
            session = self.first.session(id)
            replies[f"sessions/{id}/"] = {field: session[field] for field in SESSION_FIELDS}
        return replies


def fill(server, host_folder, folder):
    club = Club(server)
    finished = {game: play(club.table(game)) for game in OPTIONS}
    finished["rated"] = play(club.table("connect_four", club.members, rated=True))
    with Host(server, host_folder, key=club.first.make_key("A server"), name="A server") as host:
        finished["hosted"], server_id = club.played_on(host), host.id
    unfinished = {
        "dice": club.left_unfinished("dice", is_under_way),
        "connect_four": club.left_unfinished("connect_four", is_under_way),
        "skirmish": club.left_unfinished("skirmish", is_in_a_card),
        "paused": club.paused(),
    }
    waiting = club.first.create("dice", options=OPTIONS["dice"], turn_seconds=600, public=True)
    club.post("chat/", text="Anyone for <b>dice</b>? 🎲")
    club.post(f"sessions/{finished['dice'].id}/chat/", text="好棋！")

    for name, table in finished.items():
        record = http.get(f"{server.url}/s/{table.id}/record.json").raise_for_status()
        (folder / f"record-{name}.json").write_bytes(record.content)
    for form in DECK_FORMS:
        file = club.first.get(f"decks/{club.deck['id']}/export/?form={form}").raise_for_status()
        (folder / f"deck.{form}").write_bytes(file.content)
    clients = {
        "secret_key": SECRET_KEY,
        "password": PASSWORD,
        "members": [{"id": m.id, "name": m.name, "token": m.token} for m in club.members],
        "guest": {"id": club.guest.id, "name": club.guest.name, "token": club.guest.token},
        "server": {"id": server_id, "key": host.key},
        "deck": club.deck["cards"],
        "finished": {name: table.id for name, table in finished.items()},
        "unfinished": {
            name: {"id": table.id, "resume": [seat.welcome["resume"] for seat in table.sockets]}
            for name, table in unfinished.items()
        },
        "waiting": waiting,
    }
    (folder / "clients.json").write_text(json.dumps(clients, indent=2) + "\n")
    newcomers = [Member(server, "第三位"), Member(server, "Fourth member")]
    add_club(server, [*club.members, *newcomers], folder)
    others = [waiting, *(table.id for table in unfinished.values())]
    seen = {
        "replies": club.replies(clients["finished"].values(), others),
        "frames": {
            name: [seat.frame for seat in table.sockets] for name, table in unfinished.items()
        },
    }
    (folder / "seen.json.gz").write_bytes(gzip.compress(json.dumps(seen).encode(), mtime=0))
    for table in [*finished.values(), *unfinished.values()]:
        table.close()


def make(folder):
    if folder.exists():
        sys.exit(f"{folder} exists, and what a release stored is never made again.")
    with tempfile.TemporaryDirectory() as name:
        site, kept = Path(name, "site"), Path(name, "kept")
        kept.mkdir()
        server = Server(site, {"PARLOUR_SECRET_KEY": SECRET_KEY}).start()
        try:
            fill(server, Path(name, "host"), kept)
        finally:
            server.stop()
        # One small file, without the free pages that hold deleted rows.
        server.sql("VACUUM INTO ?", str(kept / DATABASE))
        add_backup(kept)
        shutil.copytree(kept, folder)
    print(f"Wrote {folder}")


if __name__ == "__main__":
    make(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent / version("parlour"))
