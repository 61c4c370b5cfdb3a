"""A release's backup restores, and what browsers, mailboxes and a host held still works with it."""

import json
import shutil

import pytest

from tests.releases.make import play
from tests.releases.test_releases import KEEP_FOR_EVER, OPEN, RELEASES, OldTable
from tests.support.clients import Socket, eventually
from tests.support.cookies import CookieUser
from tests.support.servers.host import Host
from tests.support.servers.server import Server, run_parlour

pytestmark = pytest.mark.sqlite

NEW_PASSWORD = "a password for the restored site"


class RestoredSite(Server):
    """Today's server on a release's backup. The secret key comes from the backup alone."""

    def __init__(self, release, data_dir):
        self.release = release
        self.clients = json.loads((release / "clients.json").read_bytes())
        self.held = json.loads((release / "browsers.json").read_bytes())
        run_parlour(data_dir, "restore", release / "backup.zip").check_returncode()
        super().__init__(data_dir, KEEP_FOR_EVER | OPEN)
        # A login lasts for 400 days, and the release may be older.
        self.sql("UPDATE django_session SET expire_date = '2200-01-01 00:00:00'")
        self.member, self.guest = (CookieUser(self, cookies) for cookies in self.held["cookies"])

    def resume(self, name, server):
        url, game = f"ws://127.0.0.1:{server.port}/ws/play/", self.held[name]
        table = OldTable(game["id"], [Socket(url).hello(resume=token) for token in game["resume"]])
        table.reach(1)
        return table

    def host(self, folder):
        shutil.unpack_archive(self.release / "host.zip", folder)
        return Host(self, folder, key=self.clients["server"]["key"], name="A server")


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def site(request, tmp_path):
    site = RestoredSite(request.param, tmp_path / "site").start()
    yield site
    site.kill()


def test_browsers_are_still_logged_in_and_finish_their_games(site, tmp_path):
    browsers = (site.member, site.guest)
    assert [browser.get("me/").json()["id"] for browser in browsers] == site.held["users"]
    assert [deck["name"] for deck in site.guest.get("decks/").json()["results"]] == [
        "A guest's deck"
    ]

    with site.host(tmp_path / "host") as host:
        tables = [play(site.resume("game", site)), play(site.resume("hosted_game", host))]
        eventually(lambda: all(site.guest.session(table.id)["outcome"] for table in tables))
    assert "Traceback" not in site.output()


def test_links_that_were_handed_out_still_work(site):
    forgetful, founder = CookieUser(site), CookieUser(site)

    forgetful.submit(site.held["reset_link"], new_password=NEW_PASSWORD)
    founder.submit(site.held["first_admin_link"], name="Founder", password=NEW_PASSWORD)

    assert forgetful.get("me/").json()["id"] == site.clients["members"][1]["id"]
    assert founder.http.get("/admin/").status_code == 200
