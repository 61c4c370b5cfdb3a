import json
import re

import polib
import pytest
from playwright.sync_api import expect

from games.engine import Match, all_games
from games.engine.conformance import check_game
from tests.support.browser import pages
from tests.support.clients import Table, eventually, http
from tests.support.plugins import EXAMPLE, declare, pip_install, visible
from tests.support.servers.host import Host
from tests.support.servers.server import ROOT
from tests.support.slow import DAY, SlowGame, notifications

RULES = (EXAMPLE / "parlour_liars_dice" / "rules.py").read_text()


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The environment of a site with the example, a translation of it, and a broken plug-in."""
    folder = tmp_path_factory.mktemp("installed")
    env = pip_install(EXAMPLE, folder)
    declare(folder, broken="not_there:Rules")
    messages = folder / "parlour_liars_dice/locale/ru/LC_MESSAGES"
    messages.mkdir(parents=True)
    catalogue = polib.POFile()
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    catalogue.append(polib.POEntry(msgid="Liar’s Dice", msgstr="Кости лжеца"))
    catalogue.append(polib.POEntry(msgid="Your dice", msgstr="Ваши кости"))
    catalogue.save_as_mofile(str(messages / "django.mo"))
    return env


def test_the_manual_builds_the_example_with_its_table_in_under_175_lines():
    tutorial = (ROOT / "docs/authors/writing-a-game.md").read_text()
    built = "".join(re.findall(r"```python\n(.*?)```", tutorial, re.DOTALL))
    assert [*filter(None, built.splitlines())] == [*filter(None, RULES.splitlines())]
    assert len(RULES.splitlines()) < 175


def test_the_rules_keep_the_contract_and_a_wrong_guess_costs_a_die(installed):
    with visible(installed["PYTHONPATH"]):
        assert check_game("liars_dice", 5, options={"dice": 2}) > 5
        match = Match.start(all_games()["liars_dice"], key=b"key")
    held = match.view(0).your_dice + match.view(1).your_dice
    for face in range(1, 7):
        called = match.play(0, {"count": 2, "face": face}).play(1, {"liar": True})
        assert called.view(None).lives == ([3, 2] if held.count(face) >= 2 else [2, 3])
    assert "your_dice" not in match.frame(None)["view"]


def call_or_bid(page):
    moves = page.locator('.lay-board.mine [data-state="next"]')
    if has_turn := moves.count():
        moves.last.click()
    return has_turn


def test_it_is_played_in_a_browser_and_survives_its_removal(installed, make_server, new_page):
    site = make_server(installed)
    assert site.output().count("The game plug-in broken (not_there:Rules) is left out") == 1
    assert "Кости лжеца" in http.get(site.url, headers={"Accept-Language": "ru"}).text

    # The site's own catalogue has "Dice" too, as the name of a game.
    translations = http.get(f"{site.url}/api/v1/games/liars_dice/").json()["layout"]["translations"]
    assert translations == {"ru": {"Your dice": "Ваши кости"}}

    page = new_page(phone=True)
    link = pages.open_table(page, site.url, "Bluffer", game="liars_dice", option_dice=2)
    with page.expect_response("**/add-bot/"):
        page.locator("button[name=level][value=medium]").click()
    expect(page.get_by_role("group", name="Your dice").get_by_role("img")).to_have_count(2)
    pages.skip_animations(page)
    pages.play_to_the_end(page, take_turn=call_or_bid)
    result = page.locator(".table-result h2").inner_text()
    assert any(" bids " in line for line in pages.log_lines(page))

    def expect_replay(board):
        page.goto(f"{link}replay/?step=999")
        expect(page.locator(board)).to_contain_text("Last round")
        expect(page.locator(".table-result")).to_be_visible()

    expect_replay(".lay-board")
    unfinished = Table(site, game="liars_dice", turn_seconds=600)
    frame = unfinished.step()
    waiting = unfinished.players[0].create("liars_dice", visibility="public")

    site.stop()
    site.env["PYTHONPATH"] = None
    site.start()
    expect_replay(".any-view")
    page.goto(link)
    expect(page.locator(".table-result h2")).to_have_text(result)
    finished = link.split("/")[-2]
    assert finished in page.request.get(f"{site.url}/history/").text()
    record = page.request.get(f"{site.url}/api/v1/sessions/{finished}/record/")
    assert json.loads(record.text())["draws"]
    unfinished.players[0].connect(unfinished.id).expect("halted")
    for path in ("", f"s/{unfinished.id}/", f"s/{waiting}/", "api/v1/sessions/"):
        for headers in ({}, unfinished.players[0].headers):
            assert http.get(f"{site.url}/{path}", headers=headers).status_code == 200, path
    assert "Traceback" not in site.output()

    site.stop()
    site.env.update(installed)
    site.start()
    unfinished.resume()
    assert unfinished.frame["view"] == frame["view"]
    assert sorted(unfinished.play_out()["ranks"]) == [1, 2]


def test_a_host_offers_it_to_a_lobby_that_lacks_it(installed, server, tmp_path):
    with Host(server, tmp_path, "--game", "liars_dice", env=installed) as host:
        assert "The game plug-in broken (not_there:Rules) is left out" in host.output()
        table = Table(server, game="liars_dice", server=host.id, options={"dice": 1}, bots=["easy"])
        in_russian = {**table.players[0].headers, "Accept-Language": "ru"}
        page = http.get(f"{server.url}/s/{table.id}/?watch", headers=in_russian).text
        assert '"Your dice":"Ваши кости"' in page
        outcome = table.play_out()
        eventually(lambda: table.players[0].session(table.id)["outcome"] == outcome)


def test_it_is_played_as_a_slow_game_with_no_change_to_its_rules(installed, make_server):
    game = SlowGame(make_server(installed), game="liars_dice")
    game.move()
    [told] = notifications(game.second, kind="your_turn")
    assert told["text"] == f"It is your turn in Liar’s Dice with {game.first.name}."
    game.pass_time(DAY)
    assert eventually(lambda: game.session["outcome"])["ranks"] == [1, 2]
