"""The package that `parlour newgame` writes, with the manual's board, installed from its wheel."""

import re

from django.core.management import call_command
from playwright.sync_api import expect

from tests.support.browser import pages
from tests.support.clients import Table, http
from tests.support.plugins import declare, pip_install
from tests.support.servers.host import Owner
from tests.support.servers.server import ROOT

[BOARD] = re.findall(r"```js\n(.*?)```", (ROOT / "docs/authors/boards.md").read_text(), re.DOTALL)
ICON = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="1"/></svg>'
VARIANT = "from .rules import Rules\nclass Variant(Rules): slug = title = 'low_roller'"


def test_a_plugin_brings_its_own_board_and_is_rated(tmp_path, monkeypatch, make_server, new_page):
    monkeypatch.chdir(tmp_path)
    call_command("newgame", "High Roller")
    board = tmp_path / "high-roller/parlour_high_roller/board"
    board.mkdir()
    (board / "board.js").write_text(BOARD)
    (board / "board.css").write_text(".roller-pot { font-size: 41px; }")
    (board / "icon.svg").write_text(ICON)
    (board.parent / "variant.py").write_text(VARIANT)
    env = pip_install(tmp_path / "high-roller", tmp_path / "installed")
    declare(tmp_path / "installed", low_roller="parlour_high_roller.variant:Variant")
    site = make_server(env)

    files = f"{site.url}/static/games/high_roller/board"
    assert http.get(f"{files}/icon.svg").text == ICON
    assert http.get(f"{site.url}/static/games/low_roller/board/icon.svg").text == ICON
    assert http.get(f"{files}/%2e%2e/rules.py").status_code == 404

    page = new_page()
    # Far enough that the bot cannot win in the one turn that it may get.
    terms = {"turn_seconds": 3600, "option_target": 200}
    link = pages.open_table(page, site.url, "Roller", game="high_roller", **terms)
    page.locator("button[name=level][value=easy]").click()
    expect(page.locator(".roller-pot")).to_have_css("font-size", "41px")
    page.locator(".roller-moves").get_by_role("button", name="roll").click()
    expect(page.locator(".table-log")).to_contain_text("Roller rolls")
    pages.resign(page)
    expect(page.locator(".table-result")).to_be_visible()
    page.goto(f"{link}replay/")
    expect(page.locator(".roller-pot")).to_have_text("Pot: 0")
    expect(page.locator(".roller-pot")).to_have_css("font-size", "41px")

    winner, loser = Owner(site), Owner(site)
    terms = {"rated": True, "turn_seconds": 3600, "options": {"target": 200}}
    table = Table(site, "high_roller", [winner, loser], **terms)
    table.have_everyone_move()
    last = table.frame["seq"]
    table.sockets[1].send("resign")
    assert table.reach(last + 1)["outcome"]["ranks"] == [1, 2]
    table.close()
    places = winner.get("leaderboards/high_roller/").json()["results"]
    assert [place["user"]["id"] for place in places] == [winner.id, loser.id]
    assert places[0]["rating"]["value"] > 1500 > places[1]["rating"]["value"]
    assert "High Roller" in http.get(f"{site.url}/players/{winner.id}/").text
