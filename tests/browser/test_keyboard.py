"""Each game from the front page to its result, by keys alone and by what a screen reader gets."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser.dice import faces_on_offer, scoring_faces
from tests.support.browser.pages import (
    button,
    log_lines,
    play_to_the_end,
    skip_animations,
    status,
    stay_awake,
)
from tests.support.browser.screen_reader import ScreenReader
from tests.support.browser.skirmish import prompt_kind
from tests.support.clients import Guest, unique_name


@pytest.fixture
def reader(server, new_page):
    reader = ScreenReader(new_page(reduced_motion="reduce"))
    stay_awake(reader.page)
    reader.page.goto(server.url)
    return reader


def create_table(reader, game, **options):
    name = unique_name()
    reader.use(rf"link: New table \({game}\)")
    expect(button(reader.page, "Create table")).to_be_visible()
    reader.page.wait_for_load_state()
    reader.fill("textbox: .*name", name)
    reader.use(".*: Clock details")
    reader.go_to("combobox: Turn clock")
    reader.press("5")
    expect(reader.page.get_by_label("Turn clock")).to_have_value("300")
    for option, value in options.items():
        reader.fill(f"spinbutton: {option}", value)
    reader.page.keyboard.press("Enter")
    expect(reader.page.get_by_role("heading", name="Waiting for players")).to_be_visible()
    # Until its scripts have run, a form would load a new page.
    reader.page.wait_for_load_state()
    return name


def hear_the_end_and_leave(reader, unheard=0):
    """`unheard` lines of the log may be from before the player came to the table."""
    page = reader.page
    expect(page.locator(".table-result")).to_be_focused()
    verdict, announced = status(page).text_content(), reader.announced()
    assert re.fullmatch("You win!|.* wins|It’s a tie", verdict)
    assert reader.focused() == f"region: {verdict}"
    assert verdict in announced
    log = log_lines(page)[::-1][unheard:]
    assert len(log) >= 3
    assert not any("ran out of time" in line for line in log)
    remaining = iter(announced)
    assert all(line in remaining for line in log), (log, announced)

    # The way round the whole page, and back, shows that nothing traps the focus.
    reader.go_to("textbox: Your message")
    reader.use("link: Back to the lobby", "Shift+Tab")
    expect(page.get_by_role("heading", name="Public tables")).to_be_visible()
    reader.check_focus()


def test_dice_is_played_to_the_end_by_keyboard(reader):
    page = reader.page
    # Nine dice cannot bust, so the bot cannot win before the player has had a turn.
    name = create_table(reader, "Dice", Target="150", Dice="9")
    skip_animations(page)
    reader.go_to(f"link: {name}$")
    seats = page.locator(".seats").element_handle()
    seats.evaluate("(old) => old.lastElementChild.remove()")
    page.locator("[data-follow^='session:']").dispatch_event("changed")
    page.wait_for_function("(old) => !old.isConnected", arg=seats)
    assert reader.focused() == f"link: {name}"
    reader.use("button: Easy")
    expect(page.locator(".dice-board")).to_be_visible()

    def take_turn(_):
        reader.check_focus()
        if not faces_on_offer(page):
            return False
        roll = [int(re.search(r"\d", die)[0]) for die in reader.read("button: Die showing")]
        said = f"{name} rolls {' '.join(map(str, sorted(roll)))}."
        assert log_lines(page)[0] == said
        assert {said, "Your turn"} <= set(reader.announced())
        first, *others = scoring_faces(roll)
        reader.use(f"button: Die showing {first}$")
        for face in others:
            reader.press(str(face))
        assert re.fullmatch(r"\+\d+ points", reader.announced()[-1])
        reader.use(r"button: Bank \d+")
        return True

    play_to_the_end(page, take_turn=take_turn)
    assert reader.read(f"progressbar: Points of {name}")
    hear_the_end_and_leave(reader)


def test_connect_four_is_played_to_the_end_by_keyboard(server, reader):
    page, rival = reader.page, Guest(server)
    name = create_table(reader, "Connect Four", Rounds="1")
    skip_animations(page)
    session = page.url.split("/")[-2]
    rival.join(session).raise_for_status()
    socket = rival.connect(session)
    expect(button(page, "I’m ready")).to_be_visible()
    reader.use("button: I’m ready")
    expect(button(page, "I’m ready")).to_be_hidden()
    reader.check_focus()
    socket.send("ready", seed="0")

    for turn in range(4):
        if turn:
            expect(status(page)).to_have_text(f"{rival.name}’s turn")
            socket.reach(2 * turn - 1)
            socket.move({"column": 7})
        expect(status(page)).to_have_text("Your turn")
        reader.check_focus()
        reader.use(f"button: Column {turn + 1}, empty", "ArrowRight" if turn else "Tab")

    expect(status(page)).to_have_text("You win!")
    assert reader.read("button: Column 7") == ["button: Column 7. From the bottom: Red, Red, Red"]
    assert reader.read("(StaticText|image): Blue$"), "Nothing says which colour is whose."
    turns = [line for line in reader.announced() if line.endswith(" turn")]
    assert turns[:7] == ["Your turn", f"{rival.name}’s turn"] * 3 + ["Your turn"]
    assert f"{name} plays column 4, row 1." in reader.announced()
    hear_the_end_and_leave(reader)


def test_skirmish_is_played_to_the_end_by_keyboard(reader):
    page = reader.page
    reader.go_to(r"button: Play against a bot \(Skirmish\)")
    page.keyboard.press("Enter")
    expect(page.locator(".sk-hand .sk-card")).to_have_count(11)
    skip_animations(page)
    unheard = len(log_lines(page))
    assert len(reader.read(r"group: .* row, power 0")) == 6
    assert reader.read("group: Your hand")
    reader.use("button: Keep hand")
    cards_to_play = 3

    def take_turn(_):
        nonlocal cards_to_play
        reader.check_focus()
        kind = prompt_kind(page)
        if kind == "redraw":
            reader.use("button: Keep hand", "Shift+Tab")
        elif kind == "play" and not cards_to_play:
            reader.press("p")
            assert reader.announced()[-1].startswith("Pass this round?")
            assert reader.focused() == "button: Yes, pass"
            reader.press("Enter")
        elif kind:
            # The board leads the focus to a card that can be played, and then to a place for it.
            assert re.match(r"button: \w", reader.focused())
            reader.press("Enter")
            if kind == "play":
                assert re.match(r"button: \w", reader.focused())
                reader.press("Enter")
                cards_to_play -= 1
        return bool(kind)

    play_to_the_end(page, take_turn=take_turn)
    assert cards_to_play == 0
    assert {"Your turn", "Ada.bot’s turn"} <= set(reader.announced())
    assert len(reader.read(r"image: Total power \d+")) == 2
    hear_the_end_and_leave(reader, unheard)
