"""Reading Skirmish's cards on a small phone, in every language."""

import pytest
from playwright.sync_api import expect

from games.skirmish.cards import CARDS
from tests.support.browser.boards import (
    LANGUAGES,
    SMALL_PHONE,
    show,
    sit_at_table,
    switch_language,
    take_over_board,
)
from tests.support.browser.skirmish import action
from tests.support.skirmish_scene import Scene

SIDEWAYS = {"width": 640, "height": 360}
TABLET = {"width": 768, "height": 600}

# Puts each card's text into the strip in each of the ways that it gets there.
CUT_OFF_IN_THE_STRIP = """async ([frames, wholeBoardInSight]) => {
  const { CARDS } = await import("/static/games/skirmish/board/card/facts.js");
  const box = (selector) => document.querySelector(selector).getBoundingClientRect();
  const tap = (selector) => {
    const target = document.querySelector(selector);
    target.dispatchEvent(new PointerEvent("pointerdown", {bubbles: true, pointerType: "touch"}));
    target.dispatchEvent(new PointerEvent("pointerup", {bubbles: true, pointerType: "touch"}));
    target.dispatchEvent(new MouseEvent("click", {bubbles: true, detail: 1}));
  };
  const faults = [];
  for (const [name, {text}] of Object.entries(CARDS)) {
    for (const [way, {frame, taps}] of Object.entries(frames)) {
      show(JSON.parse(JSON.stringify(frame).replaceAll("Wolf", name)));
      const handAt = box(".sk-hand").top;
      taps.forEach(tap);
      const words = document.querySelector(".sk-ask-words");
      const range = document.createRange();
      range.selectNodeContents(words);
      const [all, strip, board] = [range.getBoundingClientRect(), box(".sk-ask"), box(".sk-board")];
      const checks = {
        missing: !words.textContent.includes(text),
        outside: all.top < strip.top - 1 || all.bottom > strip.bottom + 1
          || all.right > strip.right + 1 || strip.bottom > board.bottom,
        "rows too low": box(".sk-row").height < 36,
        "hand moved": wholeBoardInSight && box(".sk-hand").top !== handAt,
        "below the screen": wholeBoardInSight && board.bottom > innerHeight,
      };
      for (const [fault, found] of Object.entries(checks)) {
        if (found) faults.push(`${name}, ${way}: ${fault}`);
      }
    }
  }
  return faults;
}"""

CUT_OFF_BESIDE_THE_CARD = """async (frame) => {
  const { CARDS } = await import("/static/games/skirmish/board/card/facts.js");
  return Object.keys(CARDS).filter((name) => {
    show(JSON.parse(JSON.stringify(frame).replaceAll("Wolf", name)));
    document.querySelector(".sk-row .sk-card").click();
    const details = document.querySelector(".sk-inspector");
    const {top, bottom, left, right} = details.getBoundingClientRect();
    const texts = [name, ...CARDS[name].creates].map((each) => CARDS[each].text);
    return details.hidden || !texts.every((text) => details.textContent.includes(text))
      || top < 0 || left < 0 || bottom > innerHeight || right > innerWidth;
  });
}"""

# From the narrowest face that shows a name, which is about that of a replay's hand.
BROKEN_NAMES = """async () => {
  const { CARDS } = await import("/static/games/skirmish/board/card/facts.js");
  const { cardFace } = await import("/static/games/skirmish/board/card/card.js");
  const holder = document.body.appendChild(document.createElement("div"));
  return [68, 70.4, 86, 112].flatMap((width) => Object.keys(CARDS).filter((name) => {
    holder.style.width = `${width}px`;
    holder.replaceChildren(cardFace({name}));
    const caption = holder.querySelector(".skc-name");
    const frame = caption.getBoundingClientRect();
    return [...caption.textContent.matchAll(/[^ -]+/g)].some(({0: word, index}) => {
      const range = document.createRange();
      range.setStart(caption.firstChild, index);
      range.setEnd(caption.firstChild, index + word.length);
      const [line, ...more] = range.getClientRects();
      return more.length || line.left < frame.left || line.right > frame.right
        || line.bottom > frame.bottom + 1;
    });
  }).map((name) => `${name} at ${width}px`));
}"""


@pytest.fixture
def phone(server, new_page):
    page = new_page(phone=True, viewport=SMALL_PHONE, reduced_motion="reduce")
    sit_at_table(server, page, "skirmish")
    return page


def ways_into_the_strip():
    """Frames in which a Wolf stands for the card, and what is then tapped."""
    in_hand = Scene("Wolf").match.frame(0)
    card = in_hand["view"]["hand"][0]
    swap = {"id": "1", "kind": "redraw", "moves": [{"action": "redraw", "card": card["id"]}]}
    asking = Scene("Storm King").play("Storm King").match.frame(0)
    asking["view"]["asking"]["card"] = card
    pick = ".sk-hand .sk-card"
    return {
        "placed": {"frame": in_hand, "taps": [pick]},
        "swapped": {"frame": {**in_hand, "prompt": swap}, "taps": [pick]},
        "asking": {"frame": asking, "taps": []},
        "watched": {"frame": {**asking, "prompt": None}, "taps": []},
        "aimed at": {
            "frame": Scene("Turncoat Giant", enemy_melee="Wolf").match.frame(0),
            "taps": [pick, ".sk-row .sk-card"],
        },
    }


def test_every_cards_text_and_name_fit_in_every_language(phone):
    ways, on_a_row = ways_into_the_strip(), Scene(melee="Wolf").match.frame(0)
    for language in LANGUAGES:
        switch_language(phone, language)
        take_over_board(phone, "skirmish")
        for screen in (SMALL_PHONE, SIDEWAYS, TABLET):
            phone.set_viewport_size(screen)
            where = (language, screen)
            assert phone.evaluate(CUT_OFF_IN_THE_STRIP, [ways, screen is SMALL_PHONE]) == [], where
            assert phone.evaluate(CUT_OFF_BESIDE_THE_CARD, on_a_row) == [], where
        assert phone.evaluate(BROKEN_NAMES) == [], language


def test_a_tap_on_a_unit_reads_it_and_plays_nothing_until_that_is_confirmed(phone):
    take_over_board(phone, "skirmish")
    zones = {"melee": "Stone Golem", "enemy_siege": "Brood Mother", "graveyard": "Frost Rider"}
    for scene, unit, aim in [
        (Scene("Nesting Roc", **zones), "Stone Golem", {"side": 0, "row": "melee"}),
        (Scene("Fog", **zones), "Brood Mother", {"side": 1, "row": "siege"}),
        (Scene("War Drums", **zones), "Stone Golem", {"action": "play"}),
        (Scene("Hungry Ancient", **zones).play("Hungry Ancient"), "Stone Golem", {}),
        (Scene("Great Eagle", **zones).play("Great Eagle"), "Frost Rider", {}),
    ]:
        frame = scene.match.frame(0)
        show(phone, frame)
        if frame["prompt"]["kind"] == "play":
            phone.locator(".sk-hand .sk-card").first.tap()
        card = phone.locator(f".sk-field .sk-card:has([data-name='{unit}'])")
        if "row" not in aim:
            aim["target"] = int(card.get_attribute("data-id"))
        card.tap()
        action(phone, "cancel").tap()
        card.tap()
        card.tap()
        expect(phone.locator(".sk-ask")).to_contain_text(CARDS[unit].text)
        assert phone.evaluate("played") == []
        action(phone, "yes").tap()
        [move] = phone.evaluate("played.splice(0)")
        assert move in frame["prompt"]["moves"] and aim.items() <= move.items()


def test_the_tap_that_closes_a_cards_text_plays_nothing(phone):
    take_over_board(phone, "skirmish")
    show(phone, Scene("Nesting Roc", enemy_siege="Storm King").match.frame(0))
    phone.locator(".sk-hand .sk-card").first.tap()
    details, bare_row = phone.locator(".sk-inspector"), phone.locator(".sk-open").first
    phone.locator(".sk-row .sk-card").tap()
    expect(details).to_contain_text(CARDS["Rain"].text)
    bare_row.tap()
    expect(details).to_be_hidden()
    assert phone.evaluate("played") == []
    bare_row.tap()
    assert [move["row"] for move in phone.evaluate("played")] == ["melee"]
