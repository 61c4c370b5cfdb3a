"""What a release stored still opens, however long ago that was."""

import base64
import gzip
import json
import shutil
from pathlib import Path

import pytest

from config.management.commands.verify import read_file
from games.engine.verification import verify
from tests.releases.make import DECK_FORMS, play
from tests.support.clients import Socket, Table, Visitor, http
from tests.support.servers.server import DATABASE, Server

pytestmark = pytest.mark.sqlite

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob(f"*/{DATABASE}"))
assert RELEASES, "No release has left its database."
# Purges go by the calendar. Expiry stays on, since it must not count the years of outage.
KEEP_FOR_EVER = {
    f"PARLOUR_KEEP_{kind}_DAYS": 0
    for kind in ("UNFINISHED", "CHAT", "NOTIFICATIONS", "GUESTS", "SERVERS")
}
# A release's site may be private, and these tests also play as its guests.
OPEN = {"PARLOUR_ACCESS": "open"}


class OldSite(Server):
    """Today's server on a copy of a release's database, with what its clients kept."""

    def __init__(self, release, data_dir):
        self.release = release
        self.clients = json.loads((release / "clients.json").read_bytes())
        self.seen = json.loads(gzip.decompress((release / "seen.json.gz").read_bytes()))
        shutil.copy(release / DATABASE, data_dir)
        env = {"PARLOUR_SECRET_KEY": self.clients["secret_key"], "PARLOUR_CLEANUP_SECONDS": 1}
        super().__init__(data_dir, {**env, **KEEP_FOR_EVER, **OPEN})
        self.member = self.bearer(self.clients["members"][0]["token"])
        self.guest = self.bearer(self.clients["guest"]["token"])

    def bearer(self, token):
        client = Visitor(self)
        client.headers = {"Authorization": f"Bearer {token}"}
        return client


class OldTable(Table):
    def __init__(self, id, sockets):
        self.id, self.sockets = id, sockets


def assert_kept(old, new, where):
    """All that was there still is, in the same shape. Fields may have been added."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            assert key in new, f"{where} has lost {key}"
            assert_kept(old[key], new[key], f"{where} {key}")
    elif isinstance(old, list) and isinstance(new, list):
        assert len(new) == len(old), where
        for index, pair in enumerate(zip(old, new, strict=True)):
            assert_kept(*pair, f"{where} {index}")
    else:
        assert new == old, where


def end_the_pause(table):
    """It has ended by itself if the release is older than the longest pause."""
    for socket in table.sockets:
        socket.send("propose", kind="resume")
        socket.drain()


def finish(site, table):
    outcome = play(table).frame["outcome"]
    table.close()
    assert site.member.session(table.id)["status"] == "finished"
    record = site.member.get(f"sessions/{table.id}/record/").raise_for_status()
    assert record.json()["outcome"] == outcome
    assert {step["cause"] for step in record.json()["steps"]} == {"move"}
    file = site.data_dir / f"{table.id}.json"
    file.write_bytes(record.content)
    assert verify(read_file(file), table.sockets[0].welcome["commitment"], "0abc").checked


def check_the_past(site):
    for path, reply in site.seen["replies"].items():
        assert_kept(reply, site.member.get(path).raise_for_status().json(), path)
    for id in site.clients["finished"].values():
        assert http.get(f"{site.url}/s/{id}/replay/").status_code == 200
        outcome = site.member.session(id)["outcome"]
        assert len(outcome["results"]) == len(outcome["ranks"])
        assert site.member.get(f"sessions/{id}/replay/").json()["frames"][-1]["outcome"] == outcome


def check_the_credentials(site):
    for member in site.clients["members"]:
        reply = Visitor(site).post(
            "tokens/", name=member["name"], password=site.clients["password"]
        )
        assert reply.raise_for_status().json()["user"]["id"] == member["id"]
    server = site.clients["server"]
    beat = site.bearer(server["key"]).post(
        f"servers/{server['id']}/heartbeat/", players=0, sessions=[]
    )
    assert beat.status_code == 200, beat.text
    for member in site.clients["members"]:
        found = site.guest.get(f"players/?name={member['name'].upper()}").json()["results"]
        assert member["id"] in {each["id"] for each in found}


def check_the_deck_files(site):
    for form in DECK_FORMS:
        file = base64.b64encode((site.release / f"deck.{form}").read_bytes()).decode()
        deck = site.guest.post("decks/check/", file=file).raise_for_status().json()
        assert (deck["cards"], deck["legal"]) == (site.clients["deck"], True)


def finish_the_games(site):
    url = f"ws://127.0.0.1:{site.port}/ws/play/"
    for name, game in site.clients["unfinished"].items():
        table = OldTable(game["id"], [Socket(url).hello(resume=token) for token in game["resume"]])
        for socket, frame in zip(table.sockets, site.seen["frames"][name], strict=True):
            now = socket.reach(0)
            assert_kept({key: frame[key] for key in ("seq", "view", "prompt")}, now, name)
        if name == "paused":
            end_the_pause(table)
        finish(site, table)


def fill_the_waiting_room(site):
    id = site.clients["waiting"]
    site.guest.post(f"sessions/{id}/join/").raise_for_status()
    table = OldTable(id, [site.member.connect(id), site.guest.connect(id)])
    table.begin()
    finish(site, table)


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def site(request, tmp_path):
    site = OldSite(request.param, tmp_path).start()
    yield site
    site.kill()


def test_an_old_site_opens_whole_and_its_games_can_be_finished(site):
    check_the_past(site)
    check_the_credentials(site)
    check_the_deck_files(site)
    finish_the_games(site)
    fill_the_waiting_room(site)
    assert "Traceback" not in site.output()


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_exported_records_still_hold(release):
    for name in json.loads((release / "clients.json").read_bytes())["finished"]:
        report = verify(read_file(release / f"record-{name}.json"), None, "0abc")
        assert any(line.startswith("Replaying") for line in report.checked), report


def test_an_old_resume_token_works_until_its_user_ends_a_credential(site):
    url = f"ws://127.0.0.1:{site.port}/ws/play/"
    token = next(iter(site.clients["unfinished"].values()))["resume"][0]
    socket = Socket(url).hello(resume=token)
    user = socket.welcome["session"]["seats"][0]["user"]
    people = [*site.clients["members"], site.clients["guest"]]
    (owner,) = (site.bearer(person["token"]) for person in people if person["id"] == user)

    owner.request("DELETE", "tokens/current/").raise_for_status()

    assert socket.read_until_closed()[-1]["code"] == "bad_ticket"
    again = Socket(url)
    again.send("hello", resume=token)
    assert again.receive()["code"] == "bad_ticket"


def test_a_game_of_0_1_0_whose_plug_in_allowed_hours_a_turn_goes_on_as_a_slow_game(tmp_path):
    site = OldSite(Path(__file__).parent / "0.1.0", tmp_path)
    game = next(game for name, game in site.clients["unfinished"].items() if name != "paused")
    site.sql("UPDATE gameservers_gamesession SET turn_seconds = 7200 WHERE id = ?", game["id"])
    try:
        site.start()
        due = "SELECT due_at IS NULL, slow_due_at > 0 FROM gameservers_gamesession WHERE id = ?"
        assert site.sql(due, game["id"]) == [(True, True)]
        assert not site.sql(
            "SELECT 1 FROM gameservers_seat JOIN gameservers_gamesession AS session"
            " ON session.id = session_id WHERE is_current != (ended_at IS NULL)"
        )
        url = f"ws://127.0.0.1:{site.port}/ws/play/"
        table = OldTable(game["id"], [Socket(url).hello(resume=each) for each in game["resume"]])
        table.reach(0)
        finish(site, table)
    finally:
        site.kill()
