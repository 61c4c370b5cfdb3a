"""A 0.1.0 site whose own games have the slugs of games that were built in later."""

import json
import shutil

import pytest

from tests.releases.test_old_code import COPIES
from tests.releases.test_releases import RELEASES, OldSite, OldTable, play
from tests.support.clients import Socket, Table, http
from tests.support.plugins import declare

pytestmark = pytest.mark.sqlite

PLUGIN = """
from games.connect_four.rules import ConnectFour

class Rules(ConnectFour):
    slug, title = "reversi", "Our Reversi"
"""
SERVERS_OWN = [{"slug": "spades", "title": "Garden Spades", "seats": {"min": 2, "max": 2}}]


def notices(site):
    return [line for line in site.output().splitlines() if "stands aside" in line]


def titles(site):
    return {game["slug"]: game["title"] for game in site.member.get("games/").json()["results"]}


@pytest.fixture
def site(tmp_path):
    """Reversi is a plug-in, Checkers was one, and an external server has Spades."""
    installed = tmp_path / "installed"
    shutil.copytree(COPIES / "boards/connect-four", installed / "parlour_ours/board")
    (installed / "parlour_ours/__init__.py").write_text(PLUGIN)
    declare(installed, reversi="parlour_ours:Rules")
    site = OldSite(RELEASES[0], tmp_path)
    site.env["PYTHONPATH"] = installed
    site.sql("UPDATE gameservers_gamesession SET game = 'reversi' WHERE game = 'connect_four'")
    site.sql("UPDATE lobby_rating SET game = 'reversi'")
    site.sql("UPDATE gameservers_gamesession SET game = 'checkers' WHERE game = 'dice'")
    site.sql("UPDATE gameservers_gameserver SET games = ?", json.dumps(SERVERS_OWN))
    yield site.start()
    site.kill()


def test_each_keeps_its_slug_and_the_built_in_game_stands_aside(site):
    assert notices(site) == [
        f"The built-in game {name} stands aside: another game has the slug {name.lower()} here."
        for name in ("Reversi", "Checkers", "Spades")
    ]
    assert list(titles(site)) == ["dice", "connect_four", "skirmish", "hints", "reversi"]
    assert titles(site)["reversi"] == "Our Reversi"
    for slug in ("checkers", "spades"):
        assert site.member.post("sessions/", game=slug).status_code == 400

    under_way = site.clients["unfinished"]["connect_four"]
    assert "/games/reversi/board/" in http.get(f"{site.url}/s/{under_way['id']}/").text
    assert http.get(f"{site.url}/static/games/reversi/board/board.js").status_code == 200
    url = f"ws://127.0.0.1:{site.port}/ws/play/"
    table = OldTable(under_way["id"], [Socket(url).hello(resume=t) for t in under_way["resume"]])
    table.reach(0)
    assert play(table).frame["outcome"]
    table.close()
    assert site.member.record(table.id)["built_in"] is False
    assert "First member" in http.get(f"{site.url}/leaderboard/reversi/").text

    # A searching bot runs in a process of its own.
    against_bot = Table(site, "reversi", bots=["hard"], turn_seconds=600)
    against_bot.step()
    against_bot.sockets[0].reach(2)
    against_bot.close()

    replay = http.get(f"{site.url}/s/{site.clients['finished']['dice']}/replay/")
    assert replay.status_code == 200
    assert "dark_only" not in replay.text
    assert "/games/checkers/picture.svg" not in replay.text

    site.stop()
    del site.env["PYTHONPATH"]
    assert list(titles(site.start())) == ["dice", "connect_four", "skirmish", "hints"]
