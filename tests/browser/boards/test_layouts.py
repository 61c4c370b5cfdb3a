"""Tables drawn from layouts, played against a real server by finger, mouse and keyboard."""

import json
import re

import pytest
from playwright.sync_api import expect

from games.engine.layout import Grid, Layout, Scores, Words
from tests.support.browser import pages
from tests.support.browser.audit import Audit
from tests.support.browser.boards import SMALL_PHONE
from tests.support.browser.pages import PageUser, button, showing
from tests.support.browser.screen_reader import ScreenReader
from tests.support.clients import Guest
from tests.support.layout_games import GAMES
from tests.support.plugins import declare
from tests.support.servers.server import QUICK, ROOT, Server

NOTE_ANIMATIONS = """{
  window.animated = [];
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...args) {
    animated.push(`${this.closest("[data-name]")?.dataset.name ?? this.dataset.card}`);
    return animate.apply(this, args);
  };
}"""

# Every field of the view, the events and the moves gets each of these values in turn.
DRAW_NONSENSE = """async ([layout, fields]) => {
  const { load } = await import("/static/games/engine/board/layout/board.js");
  const root = document.body.appendChild(document.createElement("div"));
  const players = ["<img src=x>", "B", "C"].map((name) => ({ name, bot: null }));
  const board = (await load(layout)).mount(root, {
    seat: 0, players, options: {}, badge: () => document.createElement("span"),
    play() {}, sound() {}, wait: async () => {},
  });
  const odd = [
    null, true, -5, 1e15, "", "constructor", "<img src=x>", {}, { length: 1e9 }, [], [null, {}],
    [[], [[1]]], ["QS", "<img src=x>"], Array(2000).fill("b"), "x".repeat(10000),
  ];
  for (const [seq, value] of odd.entries()) {
    const filled = Object.fromEntries(fields.map((field) => [field, value]));
    const events = Object.keys(layout.log).map((kind) => ({ ...filled, kind }));
    const prompt = { id: seq, kind: "constructor", moves: [filled, value] };
    const frame = { seq, view: seq ? filled : null, events, prompt, outcome: null };
    // Laying out and animating the largest grid takes seconds, and shows no more.
    root.hidden = value?.length > 100;
    await board.transition(frame);
    board.draw(frame);
    events.forEach(board.describe);
    board.summary({ ...frame, outcome: { ranks: [1, 2, 3] } });
    if (root.querySelector("img") || root.querySelectorAll("*").length > 10000) return seq;
  }
  return "all drawn";
}"""

DRAW_ONE_VIEW = """async ([layout, view]) => {
  const { load } = await import("/static/games/engine/board/layout/board.js");
  const root = document.querySelector("main");
  const players = ["A", "B"].map((name) => ({ name, bot: null }));
  const host = { seat: 0, players, teams: [0, 1], badge: () => document.createElement("span") };
  const board = (await load(layout)).mount(root, host);
  board.draw({ seq: 0, view, events: [{ kind: "shot", cell: 3 }], prompt: null, outcome: null });
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    declare(folder, **GAMES)
    env = QUICK | {"PYTHONPATH": f"{folder}:{ROOT}"}
    server = Server(tmp_path_factory.mktemp("server"), env).start()
    yield server
    server.stop()


class Seats:
    """A page in seat 0, with the sockets of the other seats."""

    def __init__(self, site, page, game, seats=2):
        pages.stay_awake(page)
        page.add_init_script(NOTE_ANIMATIONS)
        self.user = PageUser(site, page)
        self.id = self.user.create(game, seats=seats, turn_seconds=3600)
        self.link = f"{site.url}/s/{self.id}/"
        guests = [Guest(site) for _ in range(1, seats)]
        for guest in guests:
            guest.join(self.id).raise_for_status()
        self.others = [guest.connect(self.id) for guest in guests]
        for socket in self.others:
            socket.send("ready", seed="abc")
        page.goto(self.link)
        pages.mark_ready(page)
        self.other = self.others[0]


def lit(page):
    return showing(page).locator('.table-board [data-state="next"]:visible')


def expect_lit(page, *names):
    expect(lit(page)).to_have_count(len(names))
    assert [each.get_attribute("data-name") for each in lit(page).all()] == list(names)


def thing(page, name):
    return showing(page).locator(f'.table-board [data-name="{name}"]')


def drag(page, one, other):
    one.hover(position={"x": 12, "y": 12})
    page.mouse.down()
    box = other.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    page.mouse.up()


def audit(site, page):
    found = Audit(site.url)
    found.check(page)
    assert not found.faults, "\n".join(found.faults)


def test_discs_are_placed_by_keyboard_and_turn_for_a_watcher_and_in_the_replay(site, new_page):
    page = new_page(viewport=SMALL_PHONE)
    reader = ScreenReader(page)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    table = Seats(site, page, "flips")
    expect_lit(page, "d3", "c4", "f5", "e6")
    expect(page.locator(".lay-felt")).to_be_in_viewport(ratio=1)
    parts = {url.split("/")[-1] for url in asked if "/layout/parts/" in url}
    assert parts == {"grid.js", "grid.css", "figures.js"}
    audit(site, page)

    page.keyboard.press("n")
    assert reader.focused().startswith("button: d3, empty")
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    assert reader.focused().startswith("button: d4, White")
    for key in ("ArrowLeft", "Enter"):
        page.keyboard.press(key)
    assert table.other.reach(1)["events"] == [{"kind": "place", "seat": 0, "square": "c4"}]
    expect(page.locator(".table-log")).to_contain_text(f"{table.user.name} plays c4.")
    assert f"{table.user.name} plays c4." in reader.announced()
    assert reader.focused().startswith("button: c4, black, last move")
    assert {"c4", "d4"} <= set(page.evaluate("animated"))
    button(page, "How to play").click()
    expect(page.get_by_role("dialog")).to_contain_text("Trap a line of discs")

    watcher = new_page(locale="ru")
    watcher.goto(f"{table.link}?watch")
    expect(watcher.locator(".lay-frame .last")).to_have_attribute("data-name", "c4")
    expect_lit(watcher)
    table.other.send("resign")
    expect(watcher.locator(".lay-summary td")).to_have_text(["4", "1"])
    watcher.goto(f"{table.link}replay/?step=1")
    expect(watcher.locator(".lay-frame .last")).to_have_attribute("data-name", "c4")


def test_the_lobby_shows_a_layouts_help_and_other_tables_load_no_parts(site, new_page):
    page, asked = new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    Seats(site, page, "connect_four")
    assert not [url for url in asked if "/layout/" in url and "/icons/" not in url]
    page.goto(f"{site.url}/games/hops/")
    expect(page.get_by_text("This game comes without instructions.")).to_be_visible()
    page.goto(f"{site.url}/games/flips/")
    expect(page.locator("parlour-rules").get_by_role("heading", name="Winning")).to_be_visible()


def test_every_part_takes_views_and_moves_of_any_shape(site, new_page):
    page = new_page()
    page.goto(site.url)
    for slug in GAMES:
        game = Guest(site).get(f"games/{slug}/").json()
        schemas = [game[f"{kind}_schema"] for kind in ("view", "move", "event")]
        fields = sorted(set(re.findall(r'"(\w+)": {', json.dumps(schemas))))
        assert page.evaluate(DRAW_NONSENSE, [game["layout"], fields]) == "all drawn"


def test_pits_lettered_tiles_and_a_grid_of_words_are_drawn_and_spoken(site, new_page):
    layout = Layout(
        Scores("left", by_team=True),
        Grid("pits", surface="pits", label="Pits of {owner:player}"),
        Grid("letters", small=True),
        Grid("absent"),
        Words("words", "guess", text="word", colour="colour", columns=2),
        teams=["Red", "Blue"],
        log={"shot": "At {cell:cell}"},
    )
    words = [{"word": word, "colour": "blue"} for word in ("ant", "bee", "cat", "dog")]
    letters = [[{"text": "Q", "colour": "green"}, "🐑"]]
    view = {"left": [1, 2], "pits": [4, 0, None, 7], "owner": 1, "letters": letters, "words": words}
    page = new_page(viewport=SMALL_PHONE)
    page.goto(site.url)
    page.evaluate(DRAW_ONE_VIEW, [layout.json, view])
    expect(page.locator(".lay-team-name")).to_have_text(["Red (yours)", "Blue"])
    pits = page.get_by_role("grid", name="Pits of B")
    expect(pits.get_by_role("button", name="b2, 7").locator("i")).to_have_count(7)
    expect(button(page, "a1, Q green")).to_be_visible()
    expect(page.locator(".lay-caption")).to_have_text("At b2")
    page.get_by_role("button", name="bee blue").focus()
    page.keyboard.press("ArrowDown")
    expect(page.get_by_role("button", name="dog blue")).to_be_focused()
    audit(site, page)


def test_a_piece_is_tapped_or_dragged_along_its_path_on_a_grid_that_faces_it(site, new_page):
    page = new_page()
    table = Seats(site, page, "hops")
    expect_lit(page, "12", "11", "10", "9")
    assert thing(page, "1").bounding_box()["y"] > thing(page, "32").bounding_box()["y"]
    thing(page, "9").click()
    expect_lit(page, "14", "13")
    page.keyboard.press("Escape")
    expect_lit(page, "12", "11", "10", "9")

    # The path may end on 15 or go on, so the player has to say.
    drag(page, thing(page, "11"), thing(page, "15"))
    expect_lit(page, "19", "18")
    expect(button(page, "Play")).to_be_visible()
    thing(page, "18").click()
    assert table.other.reach(1)["view"]["last"] == [11, 15, 18]
    table.other.move({"path": [22, 18]})
    expect(page.locator(".table-log li").first).to_contain_text("22–18")
    expect(page.locator(".lay-frame .last")).to_have_count(2)

    page.get_by_label("Confirm each move").check()
    drag(page, thing(page, "10"), thing(page, "14"))
    expect(page.locator(".table-confirm")).to_contain_text("10 · 14")
    button(page, "Confirm").click()
    assert table.other.reach(3)["view"]["last"] == [10, 14]


def test_a_partnership_bids_and_plays_a_trick_on_a_small_phone(site, new_page):
    page = new_page(phone=True, viewport=SMALL_PHONE)
    table = Seats(site, page, "tricks", seats=4)
    expect(page.locator(".lay-hand .lay-card")).to_have_count(13)
    expect(page.locator(".lay-team-name").first).to_have_text("Your team")
    for part in (".lay-teams", ".lay-hand", ".lay-choice"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    button(page, "Nil").tap()
    for seq, socket in enumerate(table.others, 1):
        socket.reach(seq)
        socket.move({"bid": 3})
    expect(lit(page)).to_have_count(13)
    assert pages.log_lines(page)[-1] == f"{table.user.name} bids nil."
    lit(page).last.tap()
    for seq, socket in enumerate(table.others, 5):
        socket.reach(seq)
        socket.move()
    view = table.other.reach(8)["view"]
    taker = page.locator(".lay-slot.taker .lay-card")
    expect(taker).to_have_attribute("data-card", view["table"][view["winner"]])
    expect(page.get_by_role("img", name="12 cards")).to_have_count(3)
    assert set(view["table"]) <= set(page.evaluate("animated"))
    audit(site, page)


def test_cards_go_with_a_choice_or_several_at_once_and_a_pile_is_drawn_from(site, new_page):
    page = new_page(reduced_motion="reduce")
    table = Seats(site, page, "eights")
    expect(lit(page)).to_have_count(6)
    expect(button(page, "Hearts")).to_be_hidden()
    drag(page, thing(page, "8 of clubs"), page.locator(".lay-stack").last)
    expect_lit(page, "Hearts", "Spades")
    button(page, "Spades").click()
    table.other.reach(1)
    table.other.move({"action": "draw"})

    expect(button(page, "Throw away")).to_be_disabled()
    for name in ("king of hearts", "joker", "blue Miss a turn"):
        thing(page, name).click()
    audit(site, page)
    button(page, "Throw away").click()
    assert table.other.reach(3)["view"]["table"] == ["7H", "8C", "KH", "skip"]
    table.other.move({"action": "draw"})
    expect(page.locator(".lay-board.mine")).to_be_visible()
    button(page, "Stock, 3 cards").click()
    assert table.other.reach(5)["view"]["counts"] == [3, 7]
    table.other.move({"action": "draw"})
    expect(page.locator(".lay-board.mine")).to_be_visible()
    drag(page, thing(page, "joker"), page.locator(".lay-stack").last)
    assert table.other.reach(7)["view"]["table"][-1] == "JOKER"


def test_dice_are_kept_and_a_row_of_the_sheet_is_a_move(site, new_page):
    page = new_page(reduced_motion="reduce")
    table = Seats(site, page, "keeps")
    before = table.other.reach(0)["view"]["dice"]
    dice = page.locator(".lay-dice button")
    for position in (2, 1, 1, 0):
        dice.nth(position).click()
    expect(page.locator('.lay-dice [aria-pressed="true"]')).to_have_count(2)
    audit(site, page)
    button(page, "Roll").click()
    kept = table.other.reach(1)["view"]["dice"]
    assert kept[::2] == before[::2]
    expect_lit(page, "Low dice", "High dice")
    button(page, "High dice").click()
    score = str(sum(die for die in kept if die > 3))
    expect(page.locator(".lay-sheet tbody td")).to_have_text(["", "", score, ""])
    expect(page.locator(".lay-sheet tfoot td")).to_have_text([score, "0"])


def test_a_refusal_and_another_players_move_keep_what_was_typed(site, new_page):
    page = new_page(reduced_motion="reduce")
    table = Seats(site, page, "clues")
    field, markup = page.get_by_label("Your clue"), "<b>red</b>{seat}"
    expect(field).to_be_focused()
    page.keyboard.type("pine")
    table.other.reach(0)
    table.other.move({"clue": markup})
    expect(page.locator(".lay-slip bdi")).to_have_text([markup])
    page.keyboard.type("apple\n")
    refusal = page.locator(".move-form").get_by_role("alert")
    expect(refusal).to_have_text("That gives the word away.")
    expect(field).to_have_value("pineapple")
    expect(field).to_be_focused()
    expect(page.locator(".table-warning")).to_be_empty()
    audit(site, page)

    field.fill("x" * 21)
    button(page, "Give it").click()
    expect(refusal).to_have_text("Use at most 20 characters.")
    field.fill(f" {markup} ")
    button(page, "Give it").click()
    expect(page.locator(".lay-slip.struck bdi")).to_have_text(markup)
    expect(page.locator(".table-log li").first).to_have_text(f"{table.user.name} says “{markup}”.")
    page.get_by_label("Stars").fill("3")
    page.keyboard.press("Enter")
    assert table.other.reach(3)["events"][0]["text"] == "***"
