"""The dice table in Chromium, on a real server."""

import json
import re
from itertools import count

from playwright.sync_api import expect

from games.dice.scoring import COMBINATIONS
from games.engine import Chance, derive_key
from tests.support.browser.dice import DIE
from tests.support.browser.pages import accept_invitation, button, showing, stay_awake
from tests.support.clients import Guest, unique_name

# A stamp shows too briefly to poll for on a busy machine.
NOTE_THE_STAMPS = """stamp => {
  window.stamps = [];
  new MutationObserver(() => stamps.push(stamp.innerText)).observe(stamp, {childList: true});
}"""
NOTE_WHOSE_TURN = """pane => {
  window.turns = [];
  const isMine = (part) => pane.querySelector(part).textContent.includes("Your turn");
  const note = () => turns.push([isMine(".dice-turn"), isMine(".table-status")]);
  new MutationObserver(note).observe(pane, {childList: true, subtree: true});
}"""


def sit_down(server, page, rolls, **options):
    """Seat the page second, in a game that opens with these rolls. Returns the first's socket.

    The first player cheats: it reads both other seeds, and tries its own until the dice fit.
    """
    host, sent = Guest(server), []
    session = host.create(options=options, turn_seconds=300)
    page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    accept_invitation(page, f"{server.url}/s/{session}/", unique_name())
    button(page, "I’m ready").click()
    expect(page.locator(".is-ready")).to_have_count(1)
    page_seed = next(json.loads(text)["seed"] for text in sent if '"seed"' in text)
    query = "SELECT server_seed FROM gameservers_gamesession WHERE id = ?"
    [(server_seed,)] = server.sql(query, session)

    def fits(seed):
        chance = Chance(derive_key(server_seed, [seed, page_seed]))
        return all(wanted(sorted(chance.roll(dice))) for dice, wanted in rolls)

    socket = host.connect(session)
    socket.send("ready", seed=next(filter(fits, map(str, count()))))
    socket.reach(0)
    return socket


def test_a_player_picks_by_tapping_is_told_what_scores_and_sees_a_bust(server, new_page):
    page = new_page(phone=True)
    stay_awake(page)
    rolls = [
        (6, lambda roll: 1 in roll),
        (6, lambda roll: roll == [1, 2, 2, 2, 4, 5]),
        (2, lambda roll: not {1, 5} & set(roll)),
    ]
    sit_down(server, page, rolls).move({"keep": [1], "then": "bank"})
    verdict = page.locator(".dice-verdict")
    roll, bank = page.locator("[data-action=roll]"), page.locator("[data-action=bank]")

    def tap(face, picked="false"):
        page.locator(f"{DIE}[data-face='{face}'][aria-pressed={picked}]").first.tap()

    expect(verdict).to_have_text("Pick the dice to keep.")
    expect(page.get_by_role("progressbar").first).to_have_attribute("aria-valuenow", "10")
    expect(page.locator(".dice-player[aria-current=true]")).to_contain_text(re.compile(r"\d:\d\d"))
    expect(bank).to_be_disabled()
    tap(1)
    expect(verdict).to_have_text("+10 points")
    tap(4)
    expect(verdict).to_have_text("A 4 that you picked is in no combination. Put it back.")
    expect(roll).to_be_disabled()
    expect(bank).to_be_disabled()
    tap(4, picked="true")
    tap(2)
    expect(verdict).to_have_text("A 2 scores only in a combination. Pick the rest of it.")
    tap(2)
    tap(2)
    expect(verdict).to_have_text("+30 points")
    expect(bank).to_contain_text("Bank 30")
    expect(roll).to_contain_text("Roll 2 dice")
    expect(roll).to_be_in_viewport(ratio=1)

    page.locator(".dice-stamp").evaluate(NOTE_THE_STAMPS)
    roll.tap()
    expect(page.locator(".table-log")).to_contain_text("keeps 1 2 2 2 for 30.")
    expect(page.locator(".table-log")).to_contain_text("busts and loses 30.")
    assert any("Bust" in stamp for stamp in page.evaluate("stamps"))


def test_the_tray_and_the_headline_name_the_same_player_while_dice_tumble(server, new_page):
    page = new_page()
    stay_awake(page)
    rival = sit_down(server, page, [(6, lambda roll: 1 in roll)] * 2)
    expect(page.locator(".dice-throw .die")).to_have_count(6)
    showing(page).evaluate(NOTE_WHOSE_TURN)

    rival.move({"keep": [1], "then": "bank"})
    expect(page.locator(".dice-verdict")).to_have_text("Pick the dice to keep.")
    assert set(map(tuple, page.evaluate("turns"))) == {(False, False), (True, True)}


def test_a_player_reads_the_scoring_table_and_wins_by_keyboard(server, new_page):
    page = new_page(reduced_motion="reduce")
    rolls = [
        (6, lambda roll: 1 in roll),
        (6, lambda roll: roll == [1, 2, 3, 4, 5, 5]),
        (1, lambda roll: roll == [1]),
    ]
    sit_down(server, page, rolls, target=110).move({"keep": [1], "then": "bank"})
    verdict = page.locator(".dice-verdict")
    expect(verdict).to_have_text("Pick the dice to keep.")

    button(page, "How to play").click()
    singles = [(1,), (5,), (1, 2, 3, 4, 5), (2, 3, 4, 5, 6)]
    alike = [(face,) * size for size in (3, 4, 5) for face in range(1, 7)]
    assert set(singles + alike) == set(COMBINATIONS)
    expect(page.locator(".dice-help tbody td:not(:has(.dice-small))")).to_have_text(
        [str(COMBINATIONS[faces]) for faces in singles + alike]
    )
    page.keyboard.press("Escape")

    for key, says in [
        ("5", "+5 points"),
        ("5", "+10 points"),
        ("5", "Pick the dice to keep."),
        ("a", "+105 points"),
    ]:
        page.keyboard.press(key)
        expect(verdict).to_have_text(says)
    expect(page.locator("[data-action=roll]")).to_contain_text("Hot dice!")
    page.locator(f"{DIE}[data-face='5']").first.press("Space")
    expect(verdict).to_have_text("+100 points")
    page.keyboard.press("r")

    expect(page.locator(DIE)).to_have_count(1)
    expect(page.locator(DIE)).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("[data-action=bank]")).to_contain_text("Reaches the target!")
    page.keyboard.press("b")
    expect(page.locator(".dice-summary tbody td:last-child")).to_have_text(["110", "10"])
