"""A private club that a release stored goes on with its slow games and its tournament."""

import json

import pytest

from tests.releases.make import play
from tests.releases.test_releases import RELEASES, OldSite, OldTable, assert_kept
from tests.support.clients import Visitor, eventually, http
from tests.support.slow import notifications

pytestmark = pytest.mark.sqlite

WITH_A_CLUB = [release for release in RELEASES if (release / "club.json").exists()]


class OldClub(OldSite):
    def __init__(self, release, data_dir):
        super().__init__(release, data_dir)
        del self.env["PARLOUR_ACCESS"]
        self.held = json.loads((release / "club.json").read_bytes())

    def play_out(self, session_id):
        seats = self.member.session(session_id)["seats"]
        players = [self.bearer(self.held["tokens"][str(seat["user"])]) for seat in seats]
        table = OldTable(session_id, [player.connect(session_id) for player in players])
        table.reach(0)
        play(table).close()
        return {step["cause"] for step in self.member.record(session_id)["steps"]}


@pytest.fixture(params=WITH_A_CLUB, ids=lambda release: release.name)
def club(request, tmp_path):
    club = OldClub(request.param, tmp_path).start()
    yield club
    club.kill()
    assert "Traceback" not in club.output()


def test_it_is_still_private_and_has_its_name_and_its_notifications(club):
    assert Visitor(club).get("games/").status_code == 401
    assert club.guest.get("games/").status_code == 403
    assert "A club" in http.get(club.url, follow_redirects=True).text
    assert_kept(club.held["notifications"], notifications(club.member), "notifications")
    assert club.member.get("push/key/").json()["key"] == club.held["push_key"]


def test_its_slow_games_and_its_tournament_are_played_to_their_end(club):
    for session_id in club.held["slow_games"].values():
        assert club.play_out(session_id) == {"move"}

    def tournament():
        return club.member.get(club.held["tournament"]).json()

    for part in ("standings", "rounds"):
        assert_kept(club.held[part], tournament()[part], part)
    for number in (1, 2):
        rounds = eventually(lambda number=number: tournament()["rounds"][number - 1 :])
        for table in rounds[0]["tables"]:
            club.play_out(table["session"])
    eventually(lambda: tournament()["status"] == "finished")
    assert sum(line["points"] for line in tournament()["standings"]) == 4
