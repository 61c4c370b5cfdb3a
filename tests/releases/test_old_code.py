"""Plug-ins, boards, a bot and a game server that were written for 0.1.0 are played to their end.

Everything in `written-for-0.1.0` is an unchanged copy from that release.
"""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.examples.test_example_bot import bot
from tests.examples.test_node_server import NodeServer
from tests.support.browser import connect_four, pages
from tests.support.clients import Table, Visitor, eventually
from tests.support.plugins import declare
from tests.support.servers.server import ROOT, Server, run_parlour

HERE = Path(__file__).parent
COPIES = HERE / "written-for-0.1.0"
PLUGINS = {
    "liars_dice": "parlour_liars_dice.rules:LiarsDice",
    "high_roller": "parlour_high_roller.rules:Rules",
    "namesakes": "parlour_namesakes:Nim",
}
# The built-in rules are not a plug-in's to copy, so today's go with the old board.
OLD_FOUR = """
from games.connect_four.rules import ConnectFour

class Rules(ConnectFour):
    slug = "old_four"
"""
ICON = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="1"/></svg>'


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    for package in COPIES.glob("*/parlour_*"):
        shutil.copytree(package, folder / package.name)
    shutil.copy(HERE / "namesakes.py", folder / "parlour_namesakes.py")
    board = shutil.copytree(COPIES / "boards/manual", folder / "parlour_high_roller/board")
    (board / "board.css").write_text("")
    (board / "icon.svg").write_text(ICON)
    shutil.copytree(COPIES / "boards/connect-four", folder / "parlour_old_four/board")
    (folder / "parlour_old_four/__init__.py").write_text(OLD_FOUR)
    declare(folder, **PLUGINS, old_four="parlour_old_four:Rules")
    return folder


@pytest.fixture(scope="module")
def site(installed, tmp_path_factory):
    env = {"PYTHONPATH": os.pathsep.join(map(str, (installed, ROOT)))}
    running = Server(tmp_path_factory.mktemp("site"), env).start()
    yield running
    running.kill()
    assert "Traceback" not in running.output()


def play_out(table):
    """The last move on offer is the one that brings each of these games nearer to its end."""
    while table.frame["outcome"] is None:
        table.step(table.mover.frame["prompt"]["moves"][-1])
    table.close()
    return table.frame["outcome"]


@pytest.mark.parametrize("slug", PLUGINS)
def test_a_plugin_keeps_the_contract_is_described_and_is_played_to_its_end(site, slug):
    # Other tests import today's packages of the same names, so these are checked in a process.
    checked = run_parlour(site.data_dir, "checkgame", slug, "--games", 2, env=site.env)
    assert "keeps the contract" in checked.stdout, checked.stdout + checked.stderr
    described = Visitor(site).get(f"games/{slug}/").json()
    assert described["layout"] is None
    assert len(described["event_schema"]["anyOf"]) > 3

    table = Table(site, slug, turn_seconds=600)
    assert table.mover.frame["prompt"].keys() == {"id", "kind", "moves"}
    table.mover.move({"take": 4})
    table.mover.expect("error", code="illegal_move")
    outcome = play_out(table)
    assert sorted(outcome["ranks"]) == [1, 2]
    assert table.players[0].record(table.id)["outcome"] == outcome


def press_last(selector):
    def take_turn(page):
        # One step, because the buttons may be replaced between counting and pressing them.
        return page.locator(selector).evaluate_all("all => (all.at(-1)?.click(), all.length)")

    return take_turn


def test_old_boards_and_the_generic_one_are_played_to_their_end(site, new_page):
    page = new_page()
    pages.PageUser(site, page)
    for slug, options, take_turn, said in [
        ("high_roller", {"option_target": 10}, press_last(".roller-moves button"), " rolls "),
        ("old_four", {"option_rounds": 1}, connect_four.take_turn_if_mine, "column"),
        ("namesakes", {}, press_last(".any-moves.mine button"), "North takes 3."),
    ]:
        pages.open_table(page, site.url, game=slug, turn_seconds=300, **options)
        page.locator("button[name=level][value=easy]").click()
        expect(pages.showing(page).locator(".table-board")).to_be_visible()
        pages.skip_animations(page)
        pages.play_to_the_end(page, take_turn=take_turn)
        expect(pages.showing(page).locator(".table-log")).to_contain_text(said)


def test_the_bot_opens_a_table_and_plays_it_out_against_itself(site):
    script = COPIES / "bot.py"
    with bot("Old host", site.url, "--game", "connect_four", script=script) as host:
        link = host.stdout.readline().split()[-1]
        with bot("Old rival", link, script=script) as rival:
            assert "finished" in rival.communicate(timeout=120)[0]


def test_the_node_server_is_listed_played_to_its_end_and_replayed(site, tmp_path):
    with NodeServer(site, tmp_path, COPIES / "node-server") as node:
        table = Table(site, "goofspiel", server=node.id, options={"cards": 3})
        outcome, player = play_out(table), table.players[0]
        stored = eventually(lambda: player.session(table.id)["outcome"])
    assert (stored["ranks"], stored["reason"]) == (outcome["ranks"], outcome["reason"])
    frames = player.get(f"sessions/{table.id}/replay/?seat=0").json()["frames"]
    assert frames[-1]["view"] == table.frame["view"]
