"""The Skirmish table in Chromium, on a real server."""

import json
import re

from playwright.sync_api import expect

from games.skirmish.starters import STARTERS
from tests.support.browser.decks import build_deck, open_table_with
from tests.support.browser.pages import (
    accept_invitation,
    mark_ready,
    play_to_the_end,
    play_until,
    skip_animations,
)
from tests.support.browser.skirmish import PICKABLE, PLACE, action, prompt_kind, take_turn_if_mine
from tests.support.clients import Guest, unique_name

# One card away from a starter deck, so that its cards show which deck was dealt.
OWN_DECK = STARTERS[2].text.replace("Storm King", "Hungry Ancient")


def card_ids(data):
    """The id of every card named anywhere in a message."""
    if isinstance(data, dict):
        own = {data["id"]} if isinstance(data.get("id"), int) and "name" in data else set()
        return own | card_ids(list(data.values()))
    return set().union(*map(card_ids, data)) if isinstance(data, list) else set()


def frames_received(page):
    """A list that fills with the frames of this page's sockets."""
    frames = []

    def note(text):
        if (message := json.loads(text))["type"] == "frame":
            frames.append(message)

    page.on("websocket", lambda socket: socket.on("framereceived", note))
    return frames


def test_a_deck_from_the_editor_plays_a_match_that_hides_its_cards_from_a_spectator(
    server, new_page
):
    host, friend = new_page(reduced_motion="reduce"), new_page(phone=True, reduced_motion="reduce")
    frames = [frames_received(page) for page in (host, friend)]
    build_deck(
        host, server.url, "Hungry band", STARTERS[2], without="Storm King", adding="Hungry Ancient"
    )
    link = open_table_with(host, server.url, "Hungry band")
    accept_invitation(friend, link, unique_name())
    spectator = Guest(server).connect(link.split("/")[-2])
    mark_ready(host, friend)
    for page in (host, friend):
        skip_animations(page)
        expect(page.locator(".sk-hand .sk-card")).to_have_count(11)
        expect(page.locator(".sk-board")).to_be_in_viewport(ratio=1)
        page.locator(PICKABLE).first.click()
        action(page, "swap").click()
        expect(page.locator(".sk-ask strong")).to_have_text("You may swap 2 cards")
    play_to_the_end(host, friend, take_turn=take_turn_if_mine)

    dealt = frames[0][0]["view"]["hand"]
    assert "Hungry Ancient" in [card["name"] for card in dealt]
    assert all(card["name"] in OWN_DECK for card in dealt)
    last = spectator.reach(frames[0][-1]["seq"])
    assert last["outcome"]["reason"] != "forfeit"
    totals = [str(total) for result in last["view"]["results"] for total in result["totals"]]
    assert len(totals) >= 4
    for page in (host, friend):
        shown = page.locator(".sk-summary td").all_text_contents()
        assert [text.split()[0] for text in shown] == totals

    public = set()
    for frame in (message for message in spectator.heard if message["type"] == "frame"):
        entering = [e for e in frame["events"] if e["kind"] in ("play", "spawn", "summon")]
        public |= card_ids(entering)
        own = [next(one for one in seat if one["seq"] == frame["seq"]) for seat in frames]
        hands = [card_ids(one["view"]["hand"]) for one in own]
        assert frame["prompt"] is None
        assert card_ids(frame) <= public
        assert not card_ids(frame) & (hands[0] | hands[1])
        assert not card_ids(own[0]) & hands[1]
        assert not card_ids(own[1]) & hands[0]
    assert len(public) >= 8


def test_cards_are_picked_cancelled_and_placed_by_touch_and_keyboard_and_a_pass_asks_once(
    server, new_page
):
    rival, page = Guest(server), new_page(phone=True)
    session = rival.create("skirmish", turn_seconds=300)
    frames = frames_received(page)
    accept_invitation(page, f"{server.url}/s/{session}/", unique_name())
    socket = rival.connect(session)
    socket.send("ready", seed="0")
    mark_ready(page)
    socket.reach(0)
    socket.move({"action": "keep"})
    action(page, "keep").tap()
    socket.reach(2)

    def get_my_turn():
        """The rival passes, and whatever a card still asks of the player is answered."""

        def step(_):
            socket.drain()
            if socket.frame["prompt"]:
                socket.move({"action": "pass"})
                socket.expect("frame")
            return prompt_kind(page) not in ("", "play") and take_turn_if_mine(page)

        play_until(lambda: prompt_kind(page) == "play", page, take_turn=step)

    def next_move(press):
        seq = frames[-1]["seq"]
        press()
        return socket.reach(seq + 1)["events"][0]

    get_my_turn()
    skip_animations(page)
    leader = page.locator(".sk-hand .sk-card:has([data-tier=leader])")
    for cancel in (leader.tap, lambda: page.keyboard.press("Escape")):
        leader.tap()
        expect(page.locator(".sk-open")).to_have_count(3)
        cancel()
        expect(page.locator(PLACE)).to_have_count(0)

    leader.focus()
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".sk-gap:focus")).to_have_accessible_name(re.compile("ranged row"))
    played = next_move(lambda: page.keyboard.press("Enter"))
    assert (played["kind"], played["row"], played["index"]) == ("play", "ranged", 0)
    expect(leader).to_have_count(0)

    get_my_turn()
    ranged = {"side": 1, "row": "ranged", "index": 0}
    card = next(m["card"] for m in frames[-1]["prompt"]["moves"] if ranged.items() <= m.items())
    page.locator(f".sk-hand [data-id='{card}']").tap()
    neighbour = page.locator("[data-side='1'][data-row=ranged] .sk-card").first
    neighbour.tap(position={"x": 12, "y": 25})
    played = next_move(action(page, "yes").tap)
    assert (played["card"]["id"], played["row"], played["index"]) == (card, "ranged", 0)
    expect(page.locator(f".sk-hand [data-id='{card}']")).to_have_count(0)

    get_my_turn()
    page.get_by_role("button", name="Graveyard").last.tap()
    expect(page.locator(".sk-tray")).to_contain_text("Banished")
    page.keyboard.press("Escape")
    expect(page.locator(".sk-tray")).to_be_hidden()
    action(page, "pass").tap()
    expect(page.locator(".sk-ask strong")).to_have_text("Pass this round?")
    action(page, "cancel").tap()
    page.keyboard.press("p")
    assert next_move(lambda: page.keyboard.press("Enter")) == {"kind": "pass", "seat": 1}
    expect(page.locator(".sk-near-side .sk-won")).to_have_count(1)
